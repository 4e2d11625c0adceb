//! BERT's encoder, computed straight from a memory-mapped safetensors file.
//!
//! The tensor frameworks copy every weight when they load a model. Four fifths of a multilingual
//! model is its table of tokens, of which a query needs a dozen rows, and each command is a new
//! process; so the weights stay in the file and only the pages that are used get read.

use std::borrow::Cow;
use std::fs::File;
use std::ops::Range;
use std::path::Path;

use foldhash::HashMap;
use memmap2::Mmap;
use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, ArrayView2, s};
use safetensors::{Dtype, SafeTensors};
use serde::Deserialize;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
/// One row for each token.
type States = Array2<f32>;

/// `config.json`. The names are those of the file.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Shape {
    model_type: String,
    hidden_act: String,
    position_embedding_type: Option<String>,
    hidden_size: usize,
    num_attention_heads: usize,
    num_hidden_layers: usize,
    layer_norm_eps: f32,
    pub max_position_embeddings: usize,
}

impl Shape {
    /// The first setting that this encoder does not implement.
    pub fn unsupported(&self) -> Option<&str> {
        let positions = self.position_embedding_type.as_deref().unwrap_or("absolute");
        let choices =
            [(&*self.model_type, "bert"), (&*self.hidden_act, "gelu"), (positions, "absolute")];
        let heads_fit =
            self.hidden_size > 0 && self.hidden_size.is_multiple_of(self.num_attention_heads);
        let other = choices.into_iter().find(|(theirs, ours)| theirs != ours);
        other.map(|(theirs, _)| theirs).or((!heads_fit).then_some("num_attention_heads"))
    }
}

pub struct Bert {
    file: Mmap,
    /// Where each tensor of 32-bit floats lies in the file.
    tensors: HashMap<String, Range<usize>>,
    shape: Shape,
}

impl Bert {
    pub fn open(path: &Path, shape: Shape) -> Result<Self> {
        // SAFETY: a download replaces the file by renaming, which leaves a mapping as it was. The
        // docs ask that a model in the user's own folder is not overwritten while it is in use.
        let file = unsafe { Mmap::map(&File::open(path)?)? };
        let (header, metadata) = SafeTensors::read_metadata(&file)?;
        let start = size_of::<u64>() + header;
        let floats = metadata.tensors().into_iter().filter(|(_, info)| info.dtype == Dtype::F32);
        let tensors = floats.map(|(name, info)| {
            let (from, to) = info.data_offsets;
            (name.trim_start_matches("bert.").to_owned(), start + from..start + to)
        });
        Ok(Self { tensors: tensors.collect(), file, shape })
    }

    fn bytes(&self, name: &str) -> Result<&[u8]> {
        Ok(&self.file[self.tensors.get(name).ok_or_else(|| format!("F32 {name}"))?.clone()])
    }

    fn weight_and_bias(&self, name: &str) -> Result<[Cow<'_, [f32]>; 2]> {
        let part = |part| self.bytes(&format!("{name}.{part}")).map(floats);
        Ok([part("weight")?, part("bias")?])
    }

    fn row(&self, table: &str, index: usize) -> Result<Cow<'_, [f32]>> {
        let name = format!("embeddings.{table}_embeddings.weight");
        let mut rows = self.bytes(&name)?.chunks_exact(self.shape.hidden_size * size_of::<f32>());
        Ok(floats(rows.nth(index).ok_or_else(|| format!("{name}[{index}]"))?))
    }

    pub fn encode(&self, tokens: &[u32]) -> Result<States> {
        let (segment, mut input) = (self.row("token_type", 0)?, Vec::new());
        for (place, &token) in tokens.iter().enumerate() {
            let (word, place) = (self.row("word", token as usize)?, self.row("position", place)?);
            input.extend(word.iter().zip(&*place).zip(&*segment).map(|((a, b), c)| a + b + c));
        }
        let input = States::from_shape_vec((tokens.len(), self.shape.hidden_size), input)?;
        let mut states = self.normalise("embeddings", input)?;
        for layer in 0..self.shape.num_hidden_layers {
            let part = |name: &str| format!("encoder.layer.{layer}.{name}");
            let attended = self.attend(&part("attention.self"), &states)?;
            states = self.add_output(&part("attention.output"), &attended, &states)?;
            let mut inner = self.linear(&part("intermediate.dense"), &states)?;
            inner.mapv_inplace(|x| 0.5 * x * (1.0 + libm::erff(x / std::f32::consts::SQRT_2)));
            states = self.add_output(&part("output"), &inner, &states)?;
        }
        Ok(states)
    }

    fn linear(&self, name: &str, input: &States) -> Result<States> {
        let [weight, bias] = self.weight_and_bias(name)?;
        let weight = ArrayView2::from_shape((bias.len(), input.ncols()), &weight)?;
        let rows = input.nrows();
        let mut output = States::from_shape_vec((rows, bias.len()), bias.repeat(rows))?;
        general_mat_mul(1.0, input, &weight.t(), 1.0, &mut output);
        Ok(output)
    }

    /// [`Bert::linear`] into one value for each of the model's dimensions.
    fn project(&self, name: &str, input: &States) -> Result<States> {
        let output = self.linear(name, input)?;
        if output.ncols() == self.shape.hidden_size { Ok(output) } else { Err(name.into()) }
    }

    fn attend(&self, name: &str, states: &States) -> Result<States> {
        let project = |part| self.project(&format!("{name}.{part}"), states);
        let (query, key, value) = (project("query")?, project("key")?, project("value")?);
        let width = self.shape.hidden_size / self.shape.num_attention_heads;
        let scale = (width as f32).sqrt().recip();
        let mut output = States::zeros(states.dim());
        let mut scores = States::zeros((states.nrows(), states.nrows()));
        for start in (0..self.shape.hidden_size).step_by(width) {
            let head = s![.., start..start + width];
            general_mat_mul(scale, &query.slice(head), &key.slice(head).t(), 0.0, &mut scores);
            for_each_row(&mut scores, softmax);
            general_mat_mul(1.0, &scores, &value.slice(head), 0.0, &mut output.slice_mut(head));
        }
        Ok(output)
    }

    fn add_output(&self, name: &str, input: &States, residual: &States) -> Result<States> {
        self.normalise(name, self.project(&format!("{name}.dense"), input)? + residual)
    }

    fn normalise(&self, name: &str, mut states: States) -> Result<States> {
        let [weight, bias] = self.weight_and_bias(&format!("{name}.LayerNorm"))?;
        for_each_row(&mut states, |row| {
            let mean = row.iter().sum::<f32>() / row.len() as f32;
            let squares: f32 = row.iter().map(|x| (x - mean) * (x - mean)).sum();
            let scale = (squares / row.len() as f32 + self.shape.layer_norm_eps).sqrt().recip();
            for ((x, weight), bias) in row.iter_mut().zip(&*weight).zip(&*bias) {
                *x = (*x - mean) * scale * weight + bias;
            }
        });
        Ok(states)
    }
}

/// The format does not promise to align tensors, and one that is not aligned has to be copied.
fn floats(bytes: &[u8]) -> Cow<'_, [f32]> {
    bytemuck::try_cast_slice(bytes)
        .map_or_else(|_| Cow::Owned(bytemuck::pod_collect_to_vec(bytes)), Cow::Borrowed)
}

fn for_each_row(states: &mut States, change: impl Fn(&mut [f32])) {
    states.outer_iter_mut().filter_map(|row| row.into_slice()).for_each(change);
}

fn softmax(row: &mut [f32]) {
    let most = row.iter().copied().fold(f32::MIN, f32::max);
    let mut sum = 0.0;
    for x in &mut *row {
        *x = (*x - most).exp();
        sum += *x;
    }
    row.iter_mut().for_each(|x| *x /= sum);
}
