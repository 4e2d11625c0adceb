//! The grammar of normal and visual mode: keys in, a command out.

use super::{Key, Mode};

/// Larger counts are taken as this, which is more lines than a note is likely to have.
const LARGEST_COUNT: usize = 9_999_999;

pub struct Command {
    pub count: Option<usize>,
    pub action: Action,
}

pub enum Action {
    Move(Motion),
    Select(Object),
    Edit(Edit),
    Repeat,
    Undo,
    Redo,
    Escape,
    Visual(Mode),
    OtherEnd,
    Ex(String),
}

#[derive(Clone)]
pub enum Edit {
    Operate(Operator, Target),
    Insert(Place),
    Put {
        before: bool,
    },
    /// `r`; Enter is `\n`.
    Replace(char),
    SwapCase,
    Join,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Operator {
    Delete,
    Change,
    Yank,
    Indent,
    Outdent,
    Case(Case),
    /// The rest act only on a selection.
    Join,
    Fill(char),
    Put {
        keep_register: bool,
    },
    /// Delete, and leave the register as it is.
    Discard,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Case {
    Lower,
    Upper,
    Swap,
}

#[derive(Clone)]
pub enum Target {
    Motion(Motion),
    Object(Object),
    Selection,
    SelectedLines,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Before,
    After,
    FirstWord,
    LineEnd,
    Below,
    Above,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Find {
    pub wanted: char,
    pub forward: bool,
    /// Stop one short of it.
    pub till: bool,
}

/// `big` words are runs of anything but white space.
#[derive(Clone, PartialEq)]
pub enum Motion {
    Left,
    Right,
    /// Backspace and Space, which go on to the next line.
    Step {
        forward: bool,
    },
    Line {
        down: bool,
    },
    Row {
        down: bool,
    },
    /// `+` and `-`
    LineWord {
        down: bool,
    },
    /// `_`, and a doubled operator.
    Lines,
    Word {
        big: bool,
    },
    WordBack {
        big: bool,
    },
    WordEnd {
        big: bool,
    },
    WordEndBack {
        big: bool,
    },
    LineStart,
    FirstWord,
    LineEnd,
    FirstLine,
    LastLine,
    Find(Find),
    FindAgain {
        reverse: bool,
    },
    Bracket,
    Paragraph {
        forward: bool,
    },
    Search {
        pattern: String,
        forward: bool,
    },
    SearchAgain {
        reverse: bool,
    },
    SearchWord {
        forward: bool,
    },
}

#[derive(Clone, Copy)]
pub struct Object {
    pub shape: Shape,
    /// `a` rather than `i`.
    pub outer: bool,
}

#[derive(Clone, Copy)]
pub enum Shape {
    Word { big: bool },
    Paragraph,
    Quote(char),
    Brackets(char, char),
}

/// Why keys are not a command.
pub enum Stop {
    Unfinished,
    /// Unfinished, with this line typed so far.
    Prompt(String),
    Unknown,
}

pub fn parse(keys: &[Key], visual: bool) -> Result<Command, Stop> {
    let mut parser = Parser { keys, count: None };
    parser.count();
    let action = parser.action(visual)?;
    Ok(Command { count: parser.count, action })
}

struct Parser<'a> {
    keys: &'a [Key],
    count: Option<usize>,
}

impl Parser<'_> {
    /// The next key, as it is typed.
    fn literal(&mut self) -> Result<char, Stop> {
        Ok(match self.keys.split_off_first().ok_or(Stop::Unfinished)? {
            Key::Char(c) if c.is_control() && *c != '\t' => return Err(Stop::Unknown),
            Key::Char(c) => *c,
            Key::Enter => '\n',
            Key::Esc => '\x1b',
            Key::Backspace => '\x08',
            Key::CtrlR => '\x12',
        })
    }

    /// The character that `f` finds or `r` writes.
    fn argument(&mut self) -> Result<char, Stop> {
        Some(self.literal()?).filter(|c| !c.is_control() || c.is_whitespace()).ok_or(Stop::Unknown)
    }

    /// The next key as a command's name, with `g` before it if it is one of two keys.
    fn name(&mut self) -> Result<(bool, char), Stop> {
        Ok(match self.literal()? {
            'g' => (true, self.literal()?),
            // What a Chinese input method makes of these keys.
            '：' => (false, ':'),
            '／' | '、' => (false, '/'),
            '？' => (false, '?'),
            c => (false, c),
        })
    }

    /// A count before the motion multiplies the one before the operator.
    fn count(&mut self) {
        let mut number = 0;
        while let Some(Key::Char(c)) = self.keys.first()
            && let Some(digit) = c.to_digit(10).filter(|&digit| digit > 0 || number > 0)
        {
            number = (number * 10 + digit as usize).min(LARGEST_COUNT);
            self.keys = &self.keys[1..];
        }
        if number > 0 {
            self.count = Some(number.saturating_mul(self.count.unwrap_or(1)).min(LARGEST_COUNT));
        }
    }

    fn line(&mut self, sign: char) -> Result<String, Stop> {
        let typed =
            self.keys.iter().filter_map(|key| if let Key::Char(c) = key { Some(c) } else { None });
        let line: String = typed.collect();
        if self.keys.last() == Some(&Key::Enter) {
            Ok(line)
        } else {
            Err(Stop::Prompt(format!("{sign}{line}")))
        }
    }

    fn action(&mut self, visual: bool) -> Result<Action, Stop> {
        let name = self.name()?;
        if let Some(edit) = if visual { self.visual_edit(name)? } else { self.edit(name)? } {
            return Ok(Action::Edit(edit));
        }
        Ok(match name {
            (false, '\x1b') => Action::Escape,
            (false, 'v') => Action::Visual(Mode::Visual),
            (false, 'V') => Action::Visual(Mode::VisualLine),
            (false, ':') => Action::Ex(self.line(':')?),
            (false, 'o' | 'O') => Action::OtherEnd,
            (false, side @ ('i' | 'a')) => Action::Select(self.object(side)?),
            (false, 'u') => Action::Undo,
            (false, '\x12') if !visual => Action::Redo,
            (false, '.') if !visual => Action::Repeat,
            (false, 'Z') => match self.literal()? {
                'Z' => Action::Ex("x".to_owned()),
                'Q' => Action::Ex("q".to_owned()),
                _ => return Err(Stop::Unknown),
            },
            // Registers, marks, macros and scrolling are not here, but their second key must not edit.
            (false, '"' | 'm' | '\'' | '`' | '@' | 'z' | '[' | ']') => {
                return self.literal().and(Err(Stop::Unknown));
            }
            _ => Action::Move(self.motion(name)?),
        })
    }

    fn edit(&mut self, name: (bool, char)) -> Result<Option<Edit>, Stop> {
        if let Some(operator) = operator(name) {
            self.count();
            let target = match self.name()? {
                again if again == name || again == (false, name.1) => Target::Motion(Motion::Lines),
                (false, side @ ('i' | 'a')) => Target::Object(self.object(side)?),
                other => Target::Motion(self.motion(other)?),
            };
            return Ok(Some(Edit::Operate(operator, target)));
        }
        let short = |operator, motion| Edit::Operate(operator, Target::Motion(motion));
        let (false, key) = name else { return Ok(None) };
        Ok(Some(match key {
            'x' => short(Operator::Delete, Motion::Right),
            'X' => short(Operator::Delete, Motion::Left),
            'D' => short(Operator::Delete, Motion::LineEnd),
            's' => short(Operator::Change, Motion::Right),
            'S' => short(Operator::Change, Motion::Lines),
            'C' => short(Operator::Change, Motion::LineEnd),
            'Y' => short(Operator::Yank, Motion::Lines),
            'i' => Edit::Insert(Place::Before),
            'a' => Edit::Insert(Place::After),
            'I' => Edit::Insert(Place::FirstWord),
            'A' => Edit::Insert(Place::LineEnd),
            'o' => Edit::Insert(Place::Below),
            'O' => Edit::Insert(Place::Above),
            'p' | 'P' => Edit::Put { before: key == 'P' },
            'r' => Edit::Replace(self.argument()?),
            '~' => Edit::SwapCase,
            'J' => Edit::Join,
            _ => return Ok(None),
        }))
    }

    fn visual_edit(&mut self, name: (bool, char)) -> Result<Option<Edit>, Stop> {
        let operator = match name {
            (false, 'x' | 'X' | 'D') => Some(Operator::Delete),
            (false, 's' | 'S' | 'C' | 'R') => Some(Operator::Change),
            (false, 'Y') => Some(Operator::Yank),
            (false, 'J') => Some(Operator::Join),
            (false, 'r') => Some(Operator::Fill(
                Some(self.argument()?).filter(|&c| c != '\n').ok_or(Stop::Unknown)?,
            )),
            (false, key @ ('p' | 'P')) => Some(Operator::Put { keep_register: key == 'P' }),
            (false, key @ ('u' | 'U' | '~')) => operator((true, key)),
            _ => operator(name),
        };
        let target =
            if "XDSCRY".contains(name.1) { Target::SelectedLines } else { Target::Selection };
        Ok(operator.map(|operator| Edit::Operate(operator, target)))
    }

    fn motion(&mut self, (prefixed, key): (bool, char)) -> Result<Motion, Stop> {
        let big = key.is_uppercase();
        Ok(match (prefixed, key) {
            (true, 'g') => Motion::FirstLine,
            (true, 'e' | 'E') => Motion::WordEndBack { big },
            (true, 'j' | 'k') => Motion::Row { down: key == 'j' },
            (true, _) => return Err(Stop::Unknown),
            (_, 'h') => Motion::Left,
            (_, 'l') => Motion::Right,
            (_, ' ' | '\x08') => Motion::Step { forward: key == ' ' },
            (_, 'j' | 'k') => Motion::Line { down: key == 'j' },
            (_, '+' | '\n' | '-') => Motion::LineWord { down: key != '-' },
            (_, '_') => Motion::Lines,
            (_, 'w' | 'W') => Motion::Word { big },
            (_, 'b' | 'B') => Motion::WordBack { big },
            (_, 'e' | 'E') => Motion::WordEnd { big },
            (_, '0') => Motion::LineStart,
            (_, '^') => Motion::FirstWord,
            (_, '$') => Motion::LineEnd,
            (_, 'G') => Motion::LastLine,
            (_, 'f' | 'F' | 't' | 'T') => Motion::Find(Find {
                wanted: self.argument()?,
                forward: !big,
                till: "tT".contains(key),
            }),
            (_, ';' | ',') => Motion::FindAgain { reverse: key == ',' },
            (_, '%') => Motion::Bracket,
            (_, '{' | '}') => Motion::Paragraph { forward: key == '}' },
            (_, '/' | '?') => Motion::Search { pattern: self.line(key)?, forward: key == '/' },
            (_, 'n' | 'N') => Motion::SearchAgain { reverse: big },
            (_, '*' | '#') => Motion::SearchWord { forward: key == '*' },
            _ => return Err(Stop::Unknown),
        })
    }

    fn object(&mut self, side: char) -> Result<Object, Stop> {
        let shape = match self.literal()? {
            key @ ('w' | 'W') => Shape::Word { big: key == 'W' },
            'p' => Shape::Paragraph,
            quote @ ('"' | '\'' | '`') => Shape::Quote(quote),
            'b' => Shape::Brackets('(', ')'),
            'B' => Shape::Brackets('{', '}'),
            key => {
                let pairs = [
                    ('(', ')'),
                    ('[', ']'),
                    ('{', '}'),
                    ('<', '>'),
                    ('（', '）'),
                    ('【', '】'),
                    ('《', '》'),
                    ('「', '」'),
                    ('“', '”'),
                ];
                let (open, close) = pairs
                    .into_iter()
                    .find(|&(open, close)| key == open || key == close)
                    .ok_or(Stop::Unknown)?;
                Shape::Brackets(open, close)
            }
        };
        Ok(Object { shape, outer: side == 'a' })
    }
}

fn operator(name: (bool, char)) -> Option<Operator> {
    Some(match name {
        (false, 'd') => Operator::Delete,
        (false, 'c') => Operator::Change,
        (false, 'y') => Operator::Yank,
        (false, '>') => Operator::Indent,
        (false, '<') => Operator::Outdent,
        (true, 'u') => Operator::Case(Case::Lower),
        (true, 'U') => Operator::Case(Case::Upper),
        (true, '~') => Operator::Case(Case::Swap),
        _ => return None,
    })
}
