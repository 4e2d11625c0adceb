//! A tiny BERT with random weights, in which the words of one topic share a row.

use std::collections::BTreeMap;

use safetensors::Dtype;
use safetensors::tensor::TensorView;
use serde_json::{Value, json};

use crate::world::TOPICS;

const WIDTH: usize = 32;
const POSITIONS: usize = 16;
const SPECIAL: [&str; 3] = ["[UNK]", "[CLS]", "[SEP]"];

pub type Files = BTreeMap<String, Vec<u8>>;

pub fn config() -> Value {
    json!({
        "model_type": "bert", "hidden_act": "gelu", "hidden_size": WIDTH, "num_attention_heads": 4,
        "num_hidden_layers": 1, "layer_norm_eps": 1e-12, "max_position_embeddings": POSITIONS,
    })
}

fn tokenizer() -> Value {
    let words = SPECIAL.iter().chain(TOPICS.as_flattened());
    let vocab: Value = words.enumerate().map(|(id, word)| (*word, id)).collect();
    json!({
        "version": "1.0",
        "added_tokens": [],
        "normalizer": {"type": "BertNormalizer", "clean_text": true, "handle_chinese_chars": true,
            "strip_accents": null, "lowercase": true},
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
        "model": {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100, "vocab": vocab},
    })
}

fn weights() -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(7);
    let mut random =
        |count, size: f32| Vec::from_iter((0..count).map(|_| (rng.f32() - 0.5) * size));
    let mut words = random(SPECIAL.len() * WIDTH, 1.0);
    TOPICS.iter().for_each(|topic| words.extend(random(WIDTH, 1.0).repeat(topic.len())));
    let table = |name| format!("embeddings.{name}_embeddings.weight");
    let mut tensors = vec![
        (table("word"), words),
        (table("position"), random(POSITIONS * WIDTH, 0.05)),
        (table("token_type"), random(WIDTH, 0.05)),
    ];
    let layer = |name| format!("encoder.layer.0.{name}");
    let attention = ["self.query", "self.key", "self.value", "output.dense"];
    let linear = attention.map(|name| format!("attention.{name}"));
    for name in linear.iter().map(String::as_str).chain(["intermediate.dense", "output.dense"]) {
        tensors.push((format!("{}.weight", layer(name)), random(WIDTH * WIDTH, 0.1)));
        tensors.push((format!("{}.bias", layer(name)), random(WIDTH, 0.1)));
    }
    for name in ["embeddings".to_owned(), layer("attention.output"), layer("output")] {
        tensors.push((format!("{name}.LayerNorm.weight"), vec![1.0; WIDTH]));
        tensors.push((format!("{name}.LayerNorm.bias"), vec![0.0; WIDTH]));
    }
    let views = tensors.iter().map(|(name, values)| {
        let shape = vec![values.len() / WIDTH, WIDTH];
        (name, TensorView::new(Dtype::F32, shape, bytemuck::cast_slice(values)).unwrap())
    });
    safetensors::serialize(views, None).unwrap()
}

pub fn files() -> Files {
    let texts = [
        ("config.json", config()),
        ("tokenizer.json", tokenizer()),
        ("1_Pooling/config.json", json!({"pooling_mode_mean_tokens": true})),
        ("README.md", json!("not needed")),
    ];
    let texts = texts.map(|(name, value)| (name.to_owned(), value.to_string().into_bytes()));
    texts.into_iter().chain([("model.safetensors".to_owned(), weights())]).collect()
}
