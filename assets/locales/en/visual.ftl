## Diagrams in a note

action-view-diagram = View a diagram full-screen
action-repair-diagrams = Repair broken diagrams
action-make-diagram = Make a diagram from this note
action-map-links = Map this note's links
action-render-diagrams = Render diagrams with their own programs
action-present = Present as slides
action-export-slides = Export slides
action-diagram-status = Diagrams and slides: what works here
hint-pan = pan
guide-diagram = A diagram on the whole screen

no-diagrams = No diagram here. Write a ```mermaid block, or make one: “Make a diagram” in the palette, or `diagram new`.
diagram-cut = Wider than the pane · { $key } opens it
diagram-fault = ✗ { $reason } · { $key } repairs
diagram-fault-only = ✗ { $reason }
hint-previous-slide = previous
hint-next-slide = next
diagram-fault-at = Line { $line }: { $reason }
diagram-undrawable = Not drawn in the terminal ({ $reason })
diagram-unchecked = not checked ({ $reason })
diagram-covered = a secret is part of its syntax
diagram-drawing = Drawing…
diagram-number = Diagram { $number } of { $total }
diagrams-sound =
    { $count ->
        [0] No Mermaid diagram to check.
        [one] The diagram parses.
       *[other] All { $count } diagrams parse.
    }
repair-nothing = No broken Mermaid diagram was found.
repaired-by-rule = Line { $line }: repaired by rule.
repaired-by-model = Line { $line }: repaired by the model; check that it still says the same.
repair-left = Line { $line } is still broken ({ $reason }). { $why }
repair-no-model = No rule fits, and no model is set up to ask.
repair-secret = It holds a secret, so the model was not asked.
repair-no-luck = The model's answers did not parse either.
error-not-repaired =
    Nothing in { $note } could be repaired; mend it by hand.
    { $faults }
error-broken-diagrams =
    { $count ->
        [one] A diagram does
       *[other] { $count } diagrams do
    } not parse. Try `dsh-notes diagram repair`.
    { $faults }

## Making diagrams

workflow-diagram = Make a diagram
workflow-diagram-about = A graph, chart or circuit of the note, from the model or your description
workflow-link-map = Map links
workflow-link-map-about = A diagram of the links into and out of the note; needs no model
workflow-repair-diagrams = Repair diagrams
workflow-repair-diagrams-about = Mend Mermaid that does not parse: by rule, then by the model
workflow-render-diagrams = Render diagrams
workflow-render-diagrams-about = Have Vega-Lite, draw.io or LaTeX draw the files that the note links to
workflow-slides = Slides
workflow-slides-about = The note as Slidev Markdown, or exported by Slidev; needs no model

format-about-mermaid = A graph or a chart, as text
format-about-vega-lite = A chart of numbers
format-about-canvas = A graph for Obsidian and others
format-about-html = A graph or a chart on one page
format-about-svg = A graph or a chart, editable
format-about-drawio = A graph to edit in draw.io
format-about-drawnix = A graph for the Drawnix whiteboard
format-about-circuitikz = A circuit, for LaTeX
diagram-ask = What to draw
diagram-ask-model = Enter for the gist; a wish; or a .json file
diagram-ask-file = A description: JSON or a .json file
diagram-present = The note already links to this very diagram.
preview-label = Preview by dsh-notes of the { $format } source
link-preview = { $title } (preview)
link-source = { $format } source
link-native = { $format }, drawn by { $program }
map-title =
    Links of { $title }{ $count ->
        [0] { "" }
       *[other] { " " }({ $count } more not shown)
    }
map-dead = { $link } (no such note)
map-empty = Nothing links to or from this note. Type [[ in it to add a link.
render-nothing = The note links to no Vega-Lite, draw.io or Circuitikz file. Make one with `diagram new`.
render-current = { $file } has not changed since it was rendered.

error-bad-description = The diagram's description is not valid: { $cause }. `dsh-notes diagram example` prints one that is.
description-size = it is over 256 KiB
description-count = `{ $field }` takes { $least } to { $most } items
description-label = the label “{ $label }” is over { $most } characters
description-unique = “{ $value }” is empty or is used twice in `{ $field }`
description-no-node = an edge names “{ $id }”, which is no node's id
description-values = a series has { $values } values for { $labels } labels
description-range = a value is beyond 1e18, or nearer to zero than 1e-18
description-pie = a pie takes one series, with no value below zero and one above
description-part = part { $number } needs `from` and `to` at least 1 apart (a ground has only `from`), within ±{ $most }
error-no-description = No model is set up to describe the diagram. Set one up, or give a description (`dsh-notes diagram example` prints one). A map of links needs neither.
error-wrong-format = { $format } cannot hold a description of type `{ $subject }`. Choose from: { $others }.
error-no-artifact = { $address } is not a file in this store. Make it again, or remove the link.
error-artifact-too-large = { $address } is over the limit of { $most } for a diagram.
error-unsafe-source = { $file } was not rendered, because of `{ $piece }`: a source must only draw, and load or run nothing. Correct it, or render it yourself.

## Slides

slides-to-md = Slidev Markdown
slides-to-html = One HTML file
slides-to-pdf = PDF
slides-to-png = A PNG for each slide
slides-to-pptx = PowerPoint, with editable text
slides-to-mp4 = MP4 video
slide-more = more ↓
slides-exporting = Exporting the slides; Ctrl+C stops
slides-current = The note already links to these very slides.
slides-made =
    { $count ->
        [one] One slide.
       *[other] { $count } slides.
    }
link-slides = Slides ({ $format })
link-slide = Slide { $number }
error-deck-too-large = The note is over the limit for a deck: 1 MiB and { $most } slides. Split it first.
error-deck-exists = { $path } exists. Name another file, or replace it with --yes.
error-deck-ending = { $path } is not a name for a { $format } file. Change the name or the format.
error-deck-in-store = { $path } is inside the store. Leave out --out to keep the deck beside its note.

## Outside programs

capabilities-about = What is not built in is done by programs on PATH. None of them is needed for anything else.
capability-available = available
capability-unavailable = unavailable
capability-built-in = built in
capability-terminal = Mermaid in the terminal, and its repair by rule
capability-writers = Diagrams in eight formats, with previews
capability-slides-md = Slides in the terminal and as Slidev Markdown
capability-model = Descriptions and repairs by a model
capability-render = Native rendering of { $format }
capability-render-unicode = Native rendering of Circuitikz with Chinese
capability-slides = Export of slides to { $format }

install-vega = Install Vega-Lite's converter: `npm install -g vega vega-lite vega-cli`.
install-drawio = Install draw.io Desktop from drawio.com, with `drawio` on PATH.
install-tex = Install LaTeX (on Debian: `apt install texlive-latex-base texlive-pictures`) or Tectonic.
install-xetex = Install XeLaTeX and a Chinese font (on Debian: `apt install texlive-xetex texlive-pictures fonts-noto-cjk`) or Tectonic.
install-poppler = Install `pdftocairo` (on Debian: `apt install poppler-utils`).
install-slidev = Install Node 22.22 or later, then `npm install -g @slidev/cli @slidev/theme-default playwright-chromium vite-plugin-singlefile`.
install-chromium = Put Chromium or Chrome on PATH (on Debian: `apt install chromium fonts-noto-cjk`).
install-ffmpeg = Install FFmpeg (on Debian: `apt install ffmpeg`).
install-nothing = This format has no program of its own; use its preview.

error-unavailable = { $what } is unavailable. { $advice }
error-program-failed = `{ $program }` failed, and nothing was kept: { $cause }
error-program-timeout = `{ $program }` was stopped after { $seconds } seconds, and nothing was kept. `program-seconds` in config.toml allows longer.
error-program-cancelled = `{ $program }` was stopped, and nothing was kept.
error-program-output = What `{ $program }` wrote was refused, and nothing was kept: { $cause }
output-absent = there is no { $file }
output-large = { $file } is over 50 MiB
output-wrong = { $file } is not a whole file of that kind
