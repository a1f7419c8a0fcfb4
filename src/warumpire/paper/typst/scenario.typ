// A scenario: its briefing, its map with a grid, and where everything goes.

#import "blocks.typ": *
#show: styled

#let (briefing, sections, plan) = sheet.content

#let pin(it) = {
  let mission = it.sort == "mission"
  box(
    width: 4mm,
    height: 4mm,
    radius: if mission { 0.5mm } else { 2mm },
    fill: if mission { baize } else { white },
    stroke: 0.4pt + if mission { white } else { baize },
    align(center + horizon, text(size: 6.5pt, weight: 700, fill: if mission { white } else { black }, it.text)),
  )
}

#let centred(x, y, body) = place(dx: x - 10mm, dy: y - 5mm, box(width: 20mm, height: 10mm, align(center + horizon, body)))

#let map(room) = {
  let rim = 6mm
  let scale = calc.min((room.width - 2 * rim) / plan.width, (room.height - 2 * rim) / plan.depth)
  let (width, depth) = (plan.width * scale, plan.depth * scale)
  let (left, top, across, down) = plan.view
  let figure(label) = text(size: 7pt, fill: faint, label)
  let thread = 0.25pt + luma(120)
  align(center, pad(rim, box(width: width, height: depth, {
    set align(start)
    place(box(width: width, height: depth, clip: true, place(
      dx: left * scale,
      dy: top * scale,
      image(bytes(plan.svg), format: "svg", width: across * scale, height: down * scale, alt: sheet.texts.map),
    )))
    place(rect(width: width, height: depth, fill: white.transparentize(55%), stroke: 0.9pt + baize))
    place(box(width: width, height: depth, clip: true, for zone in plan.zones {
      place(polygon(
        stroke: (paint: baize, thickness: 0.9pt, dash: "dashed"),
        ..zone.map(((x, y)) => (x * scale, y * scale)),
      ))
    }))
    for (at, label) in plan.east {
      place(line(start: (at * scale, -1mm), end: (at * scale, depth + 1mm), stroke: thread))
      for y in (-2.6mm, depth + 2.6mm) { centred(at * scale, y, figure(label)) }
    }
    for (at, label) in plan.south {
      place(line(start: (-1mm, at * scale), end: (width + 1mm, at * scale), stroke: thread))
      for x in (-3.4mm, width + 3.4mm) { centred(x, at * scale, figure(label)) }
    }
    centred(width / 2, -5.6mm, caption(sheet.texts.north))
    for each in plan.pins { centred(each.at.first() * scale, each.at.last() * scale, pin(each)) }
  })))
}

#let top = {
  masthead()
  block(text(font: serif, size: 11pt, briefing))
  warnings
  section(sections.first())
}
#top

#if plan != none {
  context {
    let width = paper.width - 2 * paper.margin
    let left = paper.height - 2 * paper.margin - 22mm - measure(top, width: width).height
    block(breakable: false, above: 5mm, {
      map((width: width, height: if left > 120mm { left } else { 200mm }))
      v(-2mm)
      align(center, text(size: 8pt, fill: faint, plan.caption))
    })
  }
}

#set text(size: 8.5pt)
#sections.slice(1).map(section).join()

#if plan != none and plan.tables != () {
  heading-of(sheet.texts.laying-out)
  set text(size: 8pt)
  for listed in plan.tables {
    let half = calc.ceil(listed.rows.len() / 2)
    grid(
      columns: (1fr, 1fr),
      column-gutter: gutter,
      ..listed.rows.chunks(half).map(rows => grid-of(listed + (rows: rows))),
    )
  }
}
