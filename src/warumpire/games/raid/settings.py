"""Every number of Kensei: Raid."""

from collections.abc import Iterator

from warumpire.errors import fault_at
from warumpire.forces import MOST_POINTS
from warumpire.games.raid import tables
from warumpire.games.raid.tables import CENTIMETRES, FEW, MODIFIER, SOME
from warumpire.lengths import CM, cm
from warumpire.messages import Words, _
from warumpire.rulings import (
    BASE,
    HOUSE,
    READING,
    ROLL,
    SUPPLEMENT,
    YES_NO,
    Distance,
    Number,
    SettingGroup,
    Settings,
    Table,
    Target,
    Whole,
    one_of,
)

TARGET = Target()
BASE_SIZE = Distance(CM, above_zero=True)


class RaidRules(Settings):
    game = "raid"

    under = SettingGroup("raid.table", SUPPLEMENT)
    table_side = under(CENTIMETRES, 90, "Shortest side of the table")

    under = SettingGroup("raid.points", SUPPLEMENT)
    least_points = under(Whole(0, MOST_POINTS), 100, "Lowest points limit")
    most_points = under(Whole(0, MOST_POINTS), 200, "Highest points limit")

    under = SettingGroup("raid.unit-size", SUPPLEMENT)
    least_figures = under(SOME, 3, "Fewest figures in a unit")
    most_figures = under(SOME, 5, "Most figures in a unit")

    under = SettingGroup("raid.heroes", READING)
    hero_limit = under(FEW, 2, "Heroes in a force")

    under = SettingGroup("raid.warriors", SUPPLEMENT)
    warrior_percent = under(Number(0, 100), 10, "Percentage of the limit to spend on warriors")

    under = SettingGroup("raid.wounds", SUPPLEMENT)
    extra_wounds = under(Whole(0, 10), 1, "Added to the Wounds in the Kensei rulebook")

    under = SettingGroup("raid.cohesion", SUPPLEMENT)
    cohesion = under(CENTIMETRES, 2.5, "Cohesion distance")
    skirmisher_cohesion = under(CENTIMETRES, 5, "Cohesion distance of skirmishers")
    unit_spread = under(CENTIMETRES, 20, "Widest spread of a unit")

    under = SettingGroup("raid.skirmishers", SUPPLEMENT)
    skirmisher_modifier = under(MODIFIER, -1, "To hit open formation at mid or long range")

    under = SettingGroup("raid.contact", SUPPLEMENT)
    most_opponents = under(SOME, 4, "Enemies that one figure can fight")

    under = SettingGroup("raid.push", SUPPLEMENT)
    push_distance = under(CENTIMETRES, 5, "Length of a push")
    push_engages_within = under(CENTIMETRES, 1, "A pushed figure is engaged within")

    under = SettingGroup("raid.lead-order", BASE)
    lead_range = under(CENTIMETRES, 10, "Reach of the Lead order")

    under = SettingGroup("raid.fall", SUPPLEMENT)
    fall_per_die = under(Distance(CM, above_zero=True), 5, "Height for each die of a fall")

    under = SettingGroup("raid.leap", SUPPLEMENT)
    safe_leap = under(CENTIMETRES, 5, "Highest safe leap")
    leap_modifier = under(MODIFIER, -1, "To wound in a leap")
    leap_cm_per_move = under(SOME, 2, "Centimetres of drop that cost 1 cm of Move")

    under = SettingGroup("raid.fire", SUPPLEMENT)
    fire_reach = under(CENTIMETRES, 3, "Reach of a fire")
    fire_dice = under(FEW, 1, "Wound dice of a fire")
    fire_modifier = under(MODIFIER, -1, "To wound by fire")
    fire_growth = under(MODIFIER, 1, "To wound for each further phase inside")
    roof = under(one_of("inside", "touching"), "inside", "A burning roof counts as", READING)
    fire_inside = under(
        one_of("keeps-penalty", "no-penalty"), "keeps-penalty", "Fire's roll, inside", READING
    )

    under = SettingGroup("raid.burn-down", SUPPLEMENT)
    burn_dice = under(ROLL, "d6", "Structure lost in each Maintenance Phase")

    under = SettingGroup("raid.ignite", HOUSE)
    interact_on = under(TARGET, 4, "Interact succeeds on")

    under = SettingGroup("raid.attack-roll", BASE)
    hit_on = under(TARGET, 4, "Attack dice hit on")

    under = SettingGroup("raid.wound-roll", BASE)
    wound_on = under(TARGET, 4, "Wound dice wound on")

    under = SettingGroup("raid.naturals", HOUSE)
    naturals = under(YES_NO, True, "A 1 always fails and a 6 always succeeds")

    under = SettingGroup("raid.damage", HOUSE)
    stuns_per_wound = under(SOME, 2, "Stun markers that make a wound")

    under = SettingGroup("raid.melee", HOUSE)
    charge_dice = under(FEW, 1, "Extra dice for a charge")
    melee_move = under(CENTIMETRES, 5, "Move of a free figure in a melee")
    unready_modifier = under(MODIFIER, -1, "To hit when fighting back without Attack")

    under = SettingGroup("raid.shoot", HOUSE)
    long_range_modifier = under(MODIFIER, -1, "To hit at long range")
    cover_modifier = under(MODIFIER, -1, "To hit a unit in cover")
    shelter_modifier = under(MODIFIER, -1, "To hit a sheltered unit")
    hold_and_shoot_modifier = under(MODIFIER, -1, "To hit with Hold and Shoot")

    under = SettingGroup("raid.order-roll", HOUSE)
    two_orders_on = under(Target(1, 50), 4, "Two orders on")

    under = SettingGroup("raid.honour-roll", HOUSE)
    honour_fails_on = under(TARGET, 6, "An Honour Roll always fails on")

    under = SettingGroup("raid.deploy", HOUSE)
    zone_depth = under(CENTIMETRES, 15, "Depth of a deployment zone")

    under = SettingGroup("raid.cards", BASE)
    full_draw = under(Whole(0, 12), 4, "Cards drawn in a game of full size")
    full_size = under(Whole(0, MOST_POINTS), 200, "Points of a game of full size")

    under = SettingGroup("raid.card-deck", HOUSE)
    small_draw = under(Whole(0, 12), 3, "Cards drawn in a smaller game")
    cards_of_each = under(SOME, 6, "Cards of each value in a deck")

    under = SettingGroup("raid.card-limits", HOUSE)
    real_cards = under(YES_NO, False, "The players hold real cards")

    under = SettingGroup("raid.measure", HOUSE)
    bases = under(one_of("square", "round"), "square", "Infantry bases on screen")
    base_size = under(BASE_SIZE, 2.5, "Width of an infantry base")
    mounted_base = under(BASE_SIZE, 3.5, "Width of a rider's round base")
    creature_base = under(BASE_SIZE, 4, "Width of a creature's round base")
    arms_reach = under(CENTIMETRES, 1, "A figure touches scenery within")

    under = SettingGroup("raid.move", HOUSE)
    keep_off = under(CENTIMETRES, 1, "A move stays further from enemies than")

    under = SettingGroup("raid.terrain", HOUSE)
    difficult_cost = under(Whole(1, 10), 2, "Move spent on each centimetre of difficult ground")
    low_obstacle = under(CENTIMETRES, 2.5, "Tallest obstacle that can be crossed")
    obstacle_cost = under(CENTIMETRES, 2, "Move spent on crossing it")
    climb_cost = under(Whole(1, 10), 2, "Move spent on each centimetre of a climbable wall")

    under = SettingGroup("raid.night", HOUSE)
    night_sight = under(CENTIMETRES, 20, "Sight at night")
    light_reach = under(CENTIMETRES, 5, "A fire or a lantern lights up figures within")

    under = SettingGroup("raid.run", HOUSE)
    run_dice = under(ROLL, "d6", "Centimetres added to twice the Move in a Run")

    under = SettingGroup("raid.charge", HOUSE)
    charge_roll = under(ROLL, "d6", "Centimetres added to the Move in a Charge")

    under = SettingGroup("raid.flee", HOUSE)
    flee_dice = under(ROLL, "2d6", "Centimetres that a unit flees")

    under = SettingGroup("raid.strengthen", HOUSE)
    strengthen_dice = under(FEW, 1, "Extra dice from Strengthen")
    strengthen_range = under(CENTIMETRES, 10, "Reach of Strengthen")

    under = SettingGroup("raid.game-end", BASE)
    turns = under(SOME, 5, "Turns in a game")
    breaking_percent = under(Whole(1, 100), 75, "Percentage of its units whose loss breaks a side")

    under = SettingGroup("raid.victory", HOUSE)
    mission_points = under(FEW, 3, "Victory points for the main mission")
    other_points = under(FEW, 1, "Victory points for each lesser aim")

    under = SettingGroup("raid.default-missions", HOUSE)
    mission_reach = under(CENTIMETRES, 15, "Distance from the centre or an edge in a mission")

    pieces = Table(tables.Scenery, "Scenery that can burn")
    profiles = Table(tables.Profile, "Troop profiles")
    equipment = Table(tables.Item, "Equipment")
    titles = Table(tables.Title, "Titles")
    orders = Table(tables.OrderRow, "Orders")

    def wounds_of(self, rank: str, in_raid: int | None = None, in_book: int | None = None) -> int:
        """In Raid. Either of a unit's own values comes before its profile's."""
        if not (in_raid or in_book):
            in_raid, in_book = self.profiles[rank].wounds, self.profiles[rank].book_wounds
        return in_raid or (in_book or 0) + self.extra_wounds

    def wounds_at_odds(self, in_raid: int | None, in_book: int | None) -> Words:
        """What is wrong, if both are given and they do not agree."""
        if not (in_raid and in_book) or in_raid == in_book + self.extra_wounds:
            return ""
        text = _(
            "{wounds} in Raid contradicts book-wounds, as the rulebook's {in_book} makes {due} in "
            "Raid. Give only one of the two."
        )
        due = in_book + self.extra_wounds
        return fault_at("wounds", text.given(wounds=in_raid, in_book=in_book, due=due))

    def contradictions(self) -> Iterator[Words]:
        return (fault_at(key, fault) for key, fault in self._faults())

    def _faults(self) -> Iterator[tuple[str, Words]]:
        for row in self.profiles.values():
            if not (row.wounds or row.book_wounds):
                yield f"{row.key}.book-wounds", _("a profile needs it, or else its wounds in Raid.")
        for what in ("points", "figures"):
            if getattr(self, f"least_{what}") > getattr(self, f"most_{what}"):
                yield f"raid.least-{what}", _("it is more than {key}.", key=f"raid.most-{what}")
        for name in ("base_size", "mounted_base", "creature_base"):
            if not cm(1) <= getattr(self, name) <= cm(8):
                yield f"raid.{name.replace('_', '-')}", _("a base is from 1 to 8 cm wide.")
        for item in self.equipment.values():
            if item.ranges and list(item.ranges) != sorted(item.ranges):
                yield f"{item.key}.ranges", _("they must run from short to long.")
            if item.slot == "ranged" and not item.ranges:
                yield f"{item.key}.ranges", _("a ranged weapon needs them.")
