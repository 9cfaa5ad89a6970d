// Shared by measure.typ and draw.typ, so that what is drawn is what was measured.

#let data = json(bytes(sys.inputs.data))

// With both edges on the baseline, a line has no height and is placed by its baseline.
#set text(
  top-edge: "baseline",
  bottom-edge: "baseline",
  fallback: false,
  hyphenate: false,
  overhang: false,
  cjk-latin-spacing: none,
)

#let set-run(run, size, body, ..more) = text(
  font: run.fonts,
  size: size,
  weight: run.face.weight,
  style: if run.face.italic { "italic" } else { "normal" },
  tracking: run.face.tracking * size,
  variations: (opsz: run.face.optical),
  ..more,
  body,
)
