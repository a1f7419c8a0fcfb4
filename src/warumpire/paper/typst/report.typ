// A battle report. A turning point's words stand beside its pictures.

#import "blocks.typ": *
#show: styled
#set text(size: 10pt)

#let part(it) = {
  if it.kind == "Picture" {
    align(center, layout(room => {
      let shown = image.with(bytes(it.svg), format: "svg", alt: it.about)
      let is-tall = measure(shown(width: room.width)).height > 100mm
      box(radius: 1.5mm, clip: true, if is-tall { shown(height: 100mm) } else { shown(width: 100%) })
    }))
  } else if it.kind == "Paragraph" {
    text(font: serif, size: 11pt, paragraph(it))
  } else {
    text(size: 9pt, grid-of(it))
  }
}

#let minor(title) = block(sticky: true, below: 0.6em, text(font: serif, size: 12pt, weight: 700, fill: green, title))

#masthead()
#warnings

#for (heading, is-minor, parts) in sheet.content.chapters {
  let pictures = parts.filter(each => each.kind == "Picture")
  let rest = parts.filter(each => each.kind != "Picture")
  if is-minor and pictures != () {
    block(breakable: pictures.len() > 2, above: 5mm, grid(
      columns: (9fr, 10fr),
      column-gutter: gutter,
      minor(heading) + rest.map(part).join(),
      pictures.map(part).join(),
    ))
  } else {
    if is-minor { minor(heading) } else if heading != "" { heading-of(heading) }
    parts.map(part).join()
  }
}
