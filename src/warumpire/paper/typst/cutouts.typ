// Markers and templates, at true size. `nesting.py` has said where each goes.

#import "blocks.typ": *
#show: styled

#let pens = (
  cut: 0.5pt + black,
  rule: 0.6pt + green,
  faint: 0.35pt + faint,
  join: (paint: black, thickness: 0.7pt, dash: "dashed"),
)
#let tints = (
  "none": pale,
  red: bad,
  amber: rgb("#d19a1f"),
  blue: rgb("#2a5f8a"),
  green: green,
  grey: faint,
)

#let point((x, y)) = (x * 1mm, y * 1mm)

#let trace(points, pen, closed) = place(curve(
  stroke: pens.at(pen),
  curve.move(point(points.first())),
  ..points.slice(1).map(each => curve.line(point(each))),
  ..if closed { (curve.close(mode: "straight"),) },
))

#let label-of(it) = context {
  let (first, ..rest) = it.lines.map(words)
  let small = if it.size > 8 { calc.max(0.62 * it.size, 6.5) } else { it.size }
  let body = stack(
    spacing: 0.3 * it.size * 1pt,
    align(center, text(size: it.size * 1pt, weight: 700, first)),
    ..rest.map(line => align(center, text(size: small * 1pt, weight: if it.size > 8 { 400 } else { 700 }, line))),
  )
  let (width, height) = measure(body)
  let share = calc.min(1, calc.max(it.room, 1) * 1mm / calc.max(width, 1pt))
  let (x, y) = point(it.at)
  place(dx: x - width / 2, dy: y - height / 2, rotate(it.angle * 1deg, scale(
    share * 100%,
    box(width: width + 0.1pt, height: height, fill: white, outset: 0.3mm, body),
  )))
}

#let drawn(it) = {
  if it.kind == "CutLine" {
    trace(it.points, it.pen, false)
  } else if it.kind == "CutRing" {
    let (x, y) = point(it.at)
    let radius = it.radius * 1mm
    place(dx: x - radius, dy: y - radius, circle(radius: radius, stroke: 1.1pt + tints.at(it.tint)))
  } else {
    label-of(it)
  }
}

// The window is a hair larger than the part, so that the lines along its edges are whole.
#let part(it) = {
  let (west, north, east, south) = it.window.map(each => each * 1mm)
  let (x, y) = point(it.at)
  let hair = 0.15mm
  place(dx: x - hair, dy: y - hair, box(
    width: east - west + 2 * hair,
    height: south - north + 2 * hair,
    clip: true,
    place(dx: hair - west, dy: hair - north, box(width: 10000mm, height: 10000mm, {
      it.cutout.marks.map(drawn).join()
      trace(it.cutout.outline, "cut", true)
    })),
  ))
}

#let ruler(unit, count, parts, name) = box(width: count * unit, height: 6mm, {
  place(line(length: count * unit, stroke: 0.5pt))
  for n in range(count * parts + 1) {
    let whole = calc.rem(n, parts) == 0
    let x = n * unit / parts
    place(line(start: (x, 0mm), end: (x, if whole { 2.4mm } else { 1.2mm }), stroke: 0.4pt))
    if whole {
      let figure = str(calc.quo(n, parts)) + if n == count * parts { " " + name }
      place(dx: x - 6mm, dy: 3.2mm, box(width: 12mm, align(center, text(size: 6.5pt, figure))))
    }
  }
})

#set page(
  flipped: true,
  margin: (x: paper.margin, top: paper.margin + 8mm, bottom: paper.margin + 15mm),
  header-ascent: 3mm,
  header: grid(
    columns: (auto, 1fr),
    column-gutter: gutter,
    align: (left + bottom, right + bottom),
    text(font: serif, size: 13pt, weight: 700, fill: baize, sheet.title),
    text(size: 7.5pt, fill: faint, words(sheet.kicker) + ". " + sheet.texts.cutting),
  ),
  footer-descent: 3mm,
  footer: {
    grid(
      columns: (auto, auto, 1fr),
      column-gutter: 8mm,
      ruler(1cm, 10, 2, "cm"),
      ruler(1in, 4, 4, sheet.texts.inches),
      text(size: 7pt, strong(sheet.texts.true-size) + " " + sheet.texts.unfitted),
    )
    v(1.5mm, weak: true)
    foot
  },
)

#sheet.content.pages.map(parts => parts.map(part).join()).join(pagebreak())
#if sheet.warnings != () { pagebreak() + warnings }
