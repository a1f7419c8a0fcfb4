// A force, with boxes to tick.

#import "blocks.typ": *
#show: styled

#let (verdict, legal, faults, remarks, sections) = sheet.content

#masthead(aside: text(size: 11pt, weight: 600, fill: if legal { baize } else { bad }, verdict))
#if remarks != "" { block(text(style: "italic", remarks)) }
#notice(faults.map(words), bad)
#warnings
#sections.map(section).join()
