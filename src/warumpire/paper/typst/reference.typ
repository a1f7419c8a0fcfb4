// A quick reference, in about the largest type that keeps it to one page.

#import "blocks.typ": *
#show: styled

#let (smallest, usual, largest) = (5.6pt, 8pt, 11.5pt)

// What is never parted: a block, and the heading above it if it is a section's first.
#let pieces = sheet.content.sections.map(section => section.blocks.enumerate().map(((n, each)) => {
  if n == 0 { heading-of(section.title) }
  block-of(each)
})).flatten()

// Each piece's height, with the space above it.
#let heights-at(size, width, count) = pieces.map(piece => measure(
  text(size: size, block(spacing: 0pt, height: 0pt) + piece),
  width: (width - (count - 1) * gutter) / count,
).height)

// The columns, each filled in turn, or none if there would be too many.
#let filled(heights, room, count) = {
  let (found, reached) = (((),), 0pt)
  for (piece, height) in pieces.zip(heights) {
    if height > room { return none }
    if reached + height > room { (found, reached) = (found + ((),), 0pt) }
    found.last().push(piece)
    reached += height
  }
  if found.len() <= count { found }
}

#let top = masthead() + warnings
#top
#context {
  let width = paper.width - 2 * paper.margin
  let room = paper.height - 2 * paper.margin - 13mm - measure(top, width: width).height
  // The paper that text covers grows as the square of its size, which gives a first guess.
  let guess = usual * calc.sqrt(0.96 * 3 * room / heights-at(usual, width, 3).sum())
  let (size, count) = (calc.min(guess, largest), if guess > largest { 2 } else { 3 })
  let (heights, best) = ((), none)
  while size >= smallest {
    heights = heights-at(size, width, count)
    best = filled(heights, room, count)
    if best != none or calc.max(..heights) * smallest.pt() / size.pt() > room { break }
    size *= 0.975
  }
  if best == none {
    notice((sheet.texts.overflow,), inks.house)
    columns(3, gutter: gutter, text(size: usual, pieces.join()))
  } else {
    // The shortest columns that still hold it all end about level.
    let level = range(50, 101).map(percent => filled(heights, room * percent / 100, count))
    set text(size: size)
    grid(columns: (1fr,) * count, column-gutter: gutter, ..level.find(each => each != none).map(array.join))
  }
}
