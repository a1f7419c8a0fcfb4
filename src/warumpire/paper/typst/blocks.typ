// The look of every sheet, and of each block in `blocks.py`.
// Text comes as JSON strings, which Typst shows as they stand. Nothing here may `eval` one.

#let sheet = json(bytes(sys.inputs.document))
#let paper = (
  width: sheet.paper.width * 1mm,
  height: sheet.paper.height * 1mm,
  margin: sheet.paper.margin * 1mm,
)

#let sans = ("Source Sans 3", "Noto Sans CJK JP")
#let serif = ("Libertinus Serif",) + sans
#let baize = rgb("#26382b")
#let green = rgb("#24573a")
#let faint = rgb("#5f6357")
#let pale = rgb("#c4bda9")
#let bad = rgb("#a92e22")
#let inks = (house: rgb("#8a5a00"), reading: rgb("#8a5a00"), changed: rgb("#7a3d92"), own: rgb("#7a3d92"), checked: rgb("#17696b"))
#let hairline = 0.3pt + pale
#let gutter = 5mm

#let mark(origin) = {
  let entry = sheet.key.find(each => each.origin == origin)
  if entry != none {
    set text(font: sans, size: 0.9em, weight: 400, fill: inks.at(origin))
    text(baseline: -0.25em, top-edge: "baseline", entry.mark)
  }
}

#let words(given) = {
  if type(given) == str {
    given
  } else if type(given) == array {
    given.map(words).join()
  } else {
    if given.strong { text(weight: 700, given.text) } else { given.text }
    mark(given.origin)
  }
}

#let caption(body) = text(size: 6pt, fill: faint, tracking: 0.03em, upper(body))

#let heading-of(title) = block(
  width: 100%,
  stroke: (bottom: 0.7pt + baize),
  inset: (bottom: 0.28em),
  above: 1.15em,
  below: 0.5em,
  sticky: true,
  text(font: serif, size: 1.35em, weight: 700, fill: baize, words(title)),
)

#let paragraph(it) = block(spacing: 0.85em, {
  if it.lead != "" { text(weight: 700, fill: green, words(it.lead)) + h(0.5em) }
  words(it.text)
})

#let table-of(it, shares, gap: 0.45em) = table(
  columns: shares.map(share => if share == 0 { auto } else { share * 1fr }),
  align: (x, y) => (
    (if x == 0 or shares.at(x) > 0 { left } else { center }) + (if y == 0 { bottom } else { top })
  ),
  inset: (x, y) => (y: 0.3em, left: if x == 0 { 0pt } else { gap }, right: if x == 0 { 0.3em } else { gap }),
  stroke: (x, y) => (bottom: if y == 0 { 0.4pt + faint } else { hairline }),
  table.header(..it.head.map(cell => text(size: 0.9em, weight: 600, fill: faint, words(cell)))),
  ..it.rows.map(row => row.map(cell => table.cell(breakable: false, words(cell)))).flatten(),
)

// Columns of figures share any spare width, and their type shrinks a little if there is none.
#let figures(it) = layout(room => {
  let count = it.head.len()
  let shares = (1,) + (0,) * (count - 1)
  let natural = measure(table-of(it, (0,) * count)).width
  if natural > room.width {
    text(size: calc.max(0.99 * room.width / natural, 0.75) * 1em, table-of(it, shares))
  } else {
    table-of(it, shares, gap: 0.45em + (room.width - natural) / (2 * count))
  }
})

#let grid-of(it) = block(
  spacing: 0.85em,
  breakable: it.rows.len() > 14,
  if it.shares == () { figures(it) } else { table-of(it, it.shares) },
)

#let tally(it) = {
  let side = if it.numbered { 4.6mm } else { 3.3mm }
  let square(n) = box(width: side, height: side, stroke: 0.5pt + faint, {
    if it.numbered { align(center + horizon, text(size: 7pt, fill: faint, str(n + 1))) }
  })
  let groups = it.groups.map(size => box(range(size).map(square).join(sym.zws)))
  if groups == () { groups = (box(width: 16mm, height: side, stroke: (bottom: 0.5pt + faint)),) }
  box(baseline: 100%, stack(spacing: 0.9mm, caption(it.label), groups.join(h(1.3mm, weak: true))))
}

#let entry(it, widths) = block(
  width: 100%,
  spacing: 0pt,
  inset: (y: 1.3mm),
  stroke: (bottom: hairline),
  breakable: false,
  grid(
    columns: widths,
    column-gutter: 3mm,
    row-gutter: 1.6mm,
    {
      text(size: 1.15em, weight: 700, words(it.name))
      if it.detail not in ("", ()) { linebreak() + text(size: 0.92em, words(it.detail)) }
    },
    it.profile
      .map(((label, value)) => box(align(center, stack(
        spacing: 1.3mm,
        caption(label),
        text(size: 1.15em, weight: 600, words(value)),
      ))))
      .join(h(2.2mm, weak: true)),
    it.tallies.map(tally).join(h(3.5mm, weak: true)),
    align(right, if it.price != "" {
      stack(spacing: 1.3mm, caption(sheet.texts.points), text(size: 1.15em, words(it.price)))
    }),
    ..if it.notes != "" { (grid.cell(colspan: 4, text(style: "italic", fill: faint, it.notes)),) },
  ),
)

#let block-of(it, widths: none) = {
  if it.kind == "Paragraph" { paragraph(it) }
  else if it.kind == "Grid" { grid-of(it) }
  else { entry(it, widths) }
}

// Pieces in two columns of about one height.
#let halves(pieces) = layout(size => {
  let width = (size.width - gutter) / 2
  let heights = pieces.map(piece => measure(piece, width: width).height + 2mm)
  let (split, reached) = (0, 0pt)
  while split < pieces.len() and reached + heights.at(split) / 2 <= heights.sum() / 2 {
    reached += heights.at(split)
    split += 1
  }
  block(breakable: reached > 80mm, grid(
    columns: (1fr, 1fr),
    column-gutter: gutter,
    pieces.slice(0, split).join(),
    pieces.slice(split).join(),
  ))
})

// Units and wide tables run across the page, and the rest is set in two columns.
#let section(it) = {
  let is-wide(each) = each.kind == "RosterEntry" or (each.kind == "Grid" and each.head.len() > 4)
  let facts = calc.max(0, ..it.blocks.map(each => each.at("profile", default: ()).len()))
  let widths = if facts > 4 { (50mm, 50mm, 1fr, 8mm) } else { (60mm, 26mm, 1fr, 8mm) }
  let narrow = it.blocks.filter(each => not is-wide(each)).map(block-of)
  heading-of(it.title)
  it.blocks.filter(is-wide).map(each => block-of(each, widths: widths)).join()
  if narrow.len() > 1 { block(above: 0.7em, halves(narrow)) } else { narrow.join() }
}

#let notice(lines, ink) = if lines != () {
  block(width: 100%, stroke: (left: 1.5pt + ink), inset: (left: 2.5mm, y: 0.8mm), {
    for line in lines { block(spacing: 0.7em, line) }
  })
}

#let warnings = notice(sheet.warnings, inks.house)

#let key = sheet.key.map(each => box(mark(each.origin) + " " + each.meaning)).join(h(1em, weak: true))

#let masthead(aside: none) = block(below: 4.5mm, grid(
  columns: (1fr, auto),
  column-gutter: gutter,
  align: (left + bottom, right + bottom),
  stack(
    spacing: 2.4mm,
    text(size: 8.5pt, fill: faint, words(sheet.kicker)),
    text(font: serif, size: 22pt, weight: 700, fill: baize, sheet.title),
  ),
  aside,
))

#let foot = context {
  set text(size: 6.5pt, fill: faint)
  set par(leading: 0.4em)
  let last = counter(page).final().first()
  grid(
    columns: (1fr, auto),
    column-gutter: gutter,
    if sheet.key != () { key + linebreak() } + sheet.small_print,
    if last > 1 { sheet.texts.page.replace("{page}", counter(page).display()).replace("{pages}", str(last)) },
  )
}

#let styled(body) = {
  set document(title: sheet.title, date: none)
  set text(font: sans, size: 9pt, lang: sheet.language, region: sheet.region, ligatures: false, fallback: false)
  set par(leading: 0.48em)
  set page(
    width: paper.width,
    height: paper.height,
    margin: (bottom: paper.margin + 7mm, rest: paper.margin),
    footer: foot,
    footer-descent: 2.5mm,
  )
  show regex("\d cm"): it => it.text.replace(" ", "\u{a0}")
  // A very long word may break anywhere, or it would run off the page.
  show regex("[\p{Latin}\p{Cyrillic}\p{Greek}\d_]{24,}"): it => it.text.clusters().map(box).join()
  body
}
