//! What pictures are made of, whichever language they are written in. Lengths are in pixels, from the top left.

/// Red, green and blue, as in 0xff8000.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Colour(pub u32);

pub(super) const WHITE: Colour = Colour(0xff_ffff);
pub(super) const BLACK: Colour = Colour(0);

pub(super) type Point = (f64, f64);

#[derive(Clone, Copy)]
pub(super) enum Segment {
    Move(Point),
    Line(Point),
    /// Two control points, and the end.
    Curve([Point; 3]),
    Close,
}

impl Segment {
    pub fn map(self, place: impl Fn(Point) -> Point) -> Self {
        match self {
            Self::Move(to) => Self::Move(place(to)),
            Self::Line(to) => Self::Line(place(to)),
            Self::Curve(points) => Self::Curve(points.map(place)),
            Self::Close => Self::Close,
        }
    }
}

pub(super) enum Figure {
    /// Its top left corner, and its width and height.
    Rectangle(Point, Point),
    Circle(Point, f64),
    Path(Vec<Segment>),
}

#[derive(Clone, Copy, Default)]
pub(super) struct Style {
    pub fill: Option<Colour>,
    /// With its thickness.
    pub stroke: Option<(Colour, f64)>,
    pub is_dashed: bool,
    pub is_translucent: bool,
}

impl Style {
    pub fn fill(colour: Colour) -> Self {
        Self { fill: Some(colour), ..Self::default() }
    }

    pub fn stroke(colour: Colour, thickness: f64) -> Self {
        Self { stroke: Some((colour, thickness)), ..Self::default() }
    }

    pub fn filled(self, colour: Colour) -> Self {
        Self { fill: Some(colour), ..self }
    }
}

/// Which point of a text's baseline is given.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
    /// The middle, of a text that runs up the page.
    Upward,
}

pub(super) enum Mark {
    Figure(Figure, Style),
    /// The words are made here from numbers and fixed words, and never hold a user's text.
    Text {
        at: Point,
        size: f64,
        anchor: Anchor,
        words: String,
    },
    Panel(Point, Panel),
}

impl Figure {
    pub fn lines(lines: impl IntoIterator<Item = [Point; 2]>) -> Self {
        Self::Path(
            lines.into_iter().flat_map(|[from, to]| [Segment::Move(from), Segment::Line(to)]).collect(),
        )
    }
}

const MARGIN: f64 = 10.0;

/// Part of a picture.
#[derive(Default)]
pub(super) struct Panel {
    pub width: f64,
    pub height: f64,
    pub marks: Vec<Mark>,
}

impl Panel {
    pub fn new(width: f64, height: f64) -> Self {
        Self { width, height, marks: Vec::new() }
    }

    pub fn draw(&mut self, figure: Figure, style: Style) {
        if !matches!(&figure, Figure::Path(segments) if segments.is_empty()) {
            self.marks.push(Mark::Figure(figure, style));
        }
    }

    pub fn write(&mut self, at: Point, size: f64, anchor: Anchor, words: impl ToString) {
        self.marks.push(Mark::Text { at, size, anchor, words: words.to_string() });
    }

    /// A generous guess at the width of a text, since the font is the viewer's.
    pub fn text_width(words: &str, size: f64) -> f64 {
        0.6 * size * words.chars().count() as f64
    }

    pub fn line(words: &str, size: f64) -> Self {
        let mut panel = Self::new(Self::text_width(words, size), 1.6 * size);
        panel.write((panel.width / 2.0, 1.1 * size), size, Anchor::Middle, words);
        panel
    }

    fn place(&mut self, (x, y): Point, panel: Self) {
        self.marks.push(Mark::Panel((x.round(), y.round()), panel));
    }

    /// One below the other, centred, with a `margin` all round.
    fn framed(panels: Vec<Self>, margin: f64) -> Self {
        let width = (panels.iter().map(|panel| panel.width).fold(0.0, f64::max) + 2.0 * margin).ceil();
        let mut whole = Self::new(width, margin);
        for panel in panels {
            let top = whole.height;
            whole.height += panel.height;
            whole.place(((width - panel.width) / 2.0, top), panel);
        }
        Self { height: (whole.height + margin).ceil(), ..whole }
    }

    pub fn stack(panels: Vec<Self>) -> Self {
        Self::framed(panels, MARGIN / 2.0)
    }

    pub fn page(panels: Vec<Self>) -> Self {
        Self::framed(panels, MARGIN)
    }

    /// Row by row, in a grid that is a little wider than tall.
    pub fn grid(tiles: Vec<Self>) -> Self {
        let largest = |measure: fn(&Self) -> f64| tiles.iter().map(measure).fold(1.0, f64::max);
        let (width, height) = (largest(|tile| tile.width), largest(|tile| tile.height));
        let columns =
            ((tiles.len() as f64 * height / width).sqrt().ceil() as usize).clamp(1, tiles.len().max(1));
        let mut whole = Self::new(columns as f64 * width, tiles.len().div_ceil(columns) as f64 * height);
        for (index, tile) in tiles.into_iter().enumerate() {
            whole.place(
                (
                    (index % columns) as f64 * width + (width - tile.width) / 2.0,
                    (index / columns) as f64 * height,
                ),
                tile,
            );
        }
        whole
    }
}

/// A length to two places, with no zeros at its end.
pub(super) fn short(length: f64) -> f64 {
    // Adding 0 turns −0 into 0.
    (length * 100.0).round() / 100.0 + 0.0
}
