"""What is printed for Chain of Command DMZ."""

from warumpire.games.dmz.paper.cutouts import cutouts
from warumpire.games.dmz.paper.reference import mission, reference
from warumpire.games.dmz.paper.roster import roster
from warumpire.lengths import INCH
from warumpire.paper import Paperwork

PAPERWORK = Paperwork(
    unit=INCH, roster=roster, reference=reference, mission=mission, cutouts=cutouts
)
