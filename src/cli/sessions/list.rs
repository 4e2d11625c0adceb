//! `sessions` and `follow`.

use std::path::Path;

use crate::cli::Out;
use crate::error::Result;
use crate::note::time;
use crate::ops::sessions::{Circles, Followed, SessionRow, Tally, by_workspace};
use crate::ops::{Notebook, Origin};
use crate::secret::{Masked, scrub};
use crate::{error, outbound, t, text};

/// The widest that the column of session names grows.
const NAME_CELLS: usize = 40;

outbound! {
    struct Sessions {
        count: usize,
        sessions: Vec<SessionRow>,
    }

    struct Following {
        followed: Option<Followed>,
        notes: Tally,
    }
}

fn padded(text: &Masked, cells: usize) -> Masked {
    text.map(|text| text.to_owned() + &" ".repeat(cells.saturating_sub(text::width(text))))
}

/// A terminal gets a heading for each workspace, and a pipe the directory on every line.
pub fn sessions(notes: &Notebook, out: &Out) -> Result<()> {
    let sessions = notes.sessions()?;
    if out.json {
        return out.value(&Sessions { count: sessions.len(), sessions });
    }
    if sessions.is_empty() {
        out.say(&t!("dsh-no-sessions", path = notes.dsh_home()));
    }
    let columns = |row: &SessionRow| {
        let when = row.updated_ms().map(|at| scrub(time::local(at, "%Y-%m-%d %H:%M")));
        let name = row.name.map(|name| text::clip(&text::one_line(name), NAME_CELLS).into());
        [row.short.map(text::one_line), when.unwrap_or_default(), row.state_label(), name]
    };
    let groups = by_workspace(&sessions);
    let table: Vec<Vec<_>> =
        groups.iter().map(|group| group.iter().map(|row| columns(row)).collect()).collect();
    let widths: [usize; 4] = std::array::from_fn(|at| {
        table.iter().flatten().map(|row| text::width(&row[at])).max().unwrap_or_default()
    });
    for (group, rows) in groups.iter().zip(&table) {
        let cwd = group[0].cwd.map(text::one_line);
        if out.is_terminal() {
            out.line(&notes.short_path(Path::new(&*cwd)))?;
        }
        for row in rows {
            let mut cells: Vec<_> =
                row.iter().zip(widths).map(|(cell, to)| padded(cell, to)).collect();
            match out.is_terminal() {
                true => cells.insert(0, Masked::default()),
                false => cells.push(cwd.clone()),
            }
            out.line(&Masked::join(&cells, "  ").map(|line| line.trim_end().to_owned()))?;
        }
    }
    Ok(())
}

pub fn follow(notes: &Notebook, wanted: Option<&str>, latest: bool, out: &Out) -> Result<()> {
    let dir = Origin::here()?.dir;
    if wanted.is_some() || latest {
        let session = wanted.map(|wanted| notes.find_session(wanted)).transpose()?;
        notes.follow(&dir, session.as_ref().map(|row| &*row.session_id))?;
    }
    let followed = notes.followed(&dir)?;
    let circles = Circles::new(&dir, followed.as_ref().map(|it| &*it.session.session_id));
    let tally = notes.tally(&notes.catalog()?, &circles, false);
    if out.json {
        return out.value(&Following { followed, notes: tally });
    }
    match followed {
        Some(Followed { session, picked }) => {
            let how = if picked { t!("follow-picked") } else { t!("follow-latest") };
            let name = session.name.map(text::one_line);
            out.line(&Masked::join([&session.short, &session.state_label(), &name, &how], "  "))?
        }
        None => out.say(&error!(NoneFollowed).message()),
    }
    out.line(&t!("follow-tally", session = tally.session, project = tally.project, all = tally.all))
}
