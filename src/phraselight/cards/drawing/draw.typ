// Draws the scenes of scene.py. Every position is worked out before it gets here.

#set document(title: if data.title != "" { data.title }, date: none)

#let at(x, y, body) = place(top + left, dx: x * 1pt, dy: y * 1pt, body)

// A chisel tip leaves slanted ends, and a hand leaves edges that are not quite straight.
#let stroke-mark(width, em, fill) = curve(
  fill: fill,
  curve.move((0.07 * em, -0.8 * em)),
  curve.cubic((0.3 * width, -0.79 * em), (0.7 * width, -0.87 * em), (width, -0.86 * em)),
  curve.line((width - 0.035 * em, -0.52 * em)),
  curve.line((width - 0.01 * em, -0.49 * em)),
  curve.line((width - 0.08 * em, 0.17 * em)),
  curve.cubic((0.7 * width, 0.16 * em), (0.3 * width, 0.24 * em), (0pt, 0.24 * em)),
  curve.line((0.04 * em, -0.2 * em)),
  curve.line((0.015 * em, -0.23 * em)),
  curve.close(mode: "straight"),
)

// Typst does not smooth the edges of a `rect`, which shows once it is tilted or scaled down.
#let bar(width, height, fill) = polygon(
  fill: fill,
  (0pt, 0pt),
  (width, 0pt),
  (width, height),
  (0pt, height),
)

#let set-segment(segment, layer) = {
  let words = segment
    .runs
    .map(run => if layer == "typed" {
      set-run(run, run.size * 1pt, run.text, fill: rgb(0, 0, 0, 0))
    } else {
      set-run(run, run.size * 1pt, run.shown, fill: rgb(run.color))
    })
    .join()
  if layer == "marks" { words = hide(words) }
  let mark = segment.highlight
  if mark == none { return words }
  // A box has no direction of its own: the marks beside it lend it that of its words.
  segment.direction
  box(context {
    let width = measure(words).width + 2 * mark.padding * 1pt
    if layer == "marks" and mark.kind == "stroke" {
      at(0, 0, stroke-mark(width, mark.size * 1pt, rgb(mark.color)))
    } else if layer == "marks" {
      at(0, -mark.rise, bar(width + 0.5pt, (mark.rise + mark.fall) * 1pt, rgb(mark.color)))
    }
    pad(x: mark.padding * 1pt, words)
  })
  segment.direction
}

#let set-line(line, layer) = context {
  let body = text(
    dir: if line.rtl { rtl } else { ltr },
    font: line.segments.first().runs.first().fonts,
    line.segments.map(segment => set-segment(segment, layer)).join(),
  )
  let width = measure(body).width
  if width > 0pt {
    // Kerning across words makes a line differ a little from the sum of its pieces.
    let fit = line.width * 1pt / width
    let fit = if layer == "typed" or calc.abs(fit - 1) < 0.02 { fit } else { calc.min(fit, 1) }
    at(line.x, line.y, scale(x: fit * 100%, origin: top + left, box(width: width + 0.01pt, body)))
  }
}

#let set-lines(scene, layer) = at(0, 0, rotate(
  scene.tilt * 1deg,
  box(width: scene.size.width * 1pt, height: scene.size.height * 1pt, {
    for line in scene.lines {
      if layer != "marks" or line.segments.any(segment => segment.highlight != none) {
        set-line(line, layer)
      }
    }
  }),
))

#let set-scene(scene) = {
  let whole = (width: scene.size.width * 1pt, height: scene.size.height * 1pt)
  if scene.fill != none { at(0, 0, rect(..whole, fill: rgb(scene.fill))) }
  if "photo" in scene { at(0, 0, image(scene.photo, ..whole)) }
  for rule in scene.rules {
    at(rule.x, rule.y, bar(rule.width * 1pt, rule.height * 1pt, rgb(rule.color)))
  }
  if scene.logo != none {
    let logo = scene.logo
    at(logo.x, logo.y, context {
      let natural = measure(image(logo.file))
      let width = calc.min(logo.width * 1pt, logo.height * 1pt * (natural.width / natural.height))
      move(dx: logo.align * (logo.width * 1pt - width), image(logo.file, width: width))
    })
  }
  if "outlines" not in scene {
    set-lines(scene, "marks")
    set-lines(scene, "words")
  } else {
    at(0, 0, image(scene.outlines, ..whole))
    set-lines(scene, "typed")
  }
}

#for sheet in data.pages {
  page(
    width: sheet.width * sheet.points * 1pt,
    height: sheet.height * sheet.points * 1pt,
    margin: 0pt,
    fill: none,
    for tile in sheet.tiles {
      let scene = tile.scene
      at(tile.x * sheet.points, tile.y * sheet.points, scale(
        tile.scale * sheet.points * 100%,
        origin: top + left,
        box(width: scene.size.width * 1pt, height: scene.size.height * 1pt, set-scene(scene)),
      ))
    },
  )
}
