"""British and American spellings of the same word."""

import re
from functools import lru_cache


def _pairs(stems: str, british: str, american: str) -> list[tuple[str, str]]:
    return [(stem + british, stem + american) for stem in stems.split()]


_OUR = (
    "arb ard arm behavi cand clam col demean endeav fav ferv flav harb hon hum lab neighb od parl ranc rig "
    "rum savi sav splend succ tum val vap vig"
)
_RE = "calib cent fib lit lust manoeuv meag met mit sab scept somb spect theat"
_LL = (
    "cancel channel counsel dial duel equal fuel funnel initial jewel label level marshal marvel model panel "
    "pedal quarrel rival shovel signal spiral total travel tunnel"
)
# Parts of words, British first.
_PARTS = [
    *_pairs(_OUR, "our", "or"),
    *_pairs(_RE, "re", "er"),
    *_pairs(_RE, "red", "ered"),
    *_pairs(_RE, "ring", "ering"),
    *(pair for end in ("ed", "ing", "er", "or", "ous") for pair in _pairs(_LL, "l" + end, end)),
    *_pairs("def off lic pret", "ence", "ense"),
    *_pairs("anal catal dial monol", "ogue", "og"),
    *_pairs("anal catal paral", "ys", "yz"),
    *(
        (british, american)
        for british, american in (
            pair.split("/")
            for pair in "aeroplane/airplane aluminium/aluminum anaem/anem anaesth/anesth archaeo/archeo "
            "artefact/artifact cosy/cozy diarrhoea/diarrhea doughnut/donut encyclopaed/encycloped foet/fet "
            "grey/gray haemo/hemo jewellery/jewelry judgement/judgment ledgement/ledgment leukaem/leukem "
            "manoeuvre/maneuver mould/mold moustache/mustache oestro/estro paedi/pedi plough/plow "
            "practis/practic programme/program pyjama/pajama sceptic/skeptic skilful/skillful sulph/sulf "
            "wilful/willful woollen/woolen enrolment/enrollment fulfilment/fulfillment "
            "instalment/installment speciality/specialty".split()
        )
    ),
]
_WHOLE = (
    "ageing/aging amongst/among axe/ax burnt/burned cheque/check cheques/checks draught/draft dreamt/dreamed "
    "enrol/enroll fulfil/fulfill fulfils/fulfills kerb/curb leant/leaned leapt/leaped learnt/learned "
    "maths/math mum/mom mums/moms smelt/smelled spelt/spelled spilt/spilled spoilt/spoiled storey/story "
    "storeys/stories towards/toward tyre/tire tyres/tires whilst/while"
)
_WORDS = {a: b for pair in _WHOLE.split() for a, b in (pair.split("/"), pair.split("/")[::-1])}
_ISE = re.compile(r"(?<=\w{3}i)[sz](?=(?:e[sdr]?|ers|ing|able|ation(?:s|al)?)$)")
# These have one spelling everywhere.
_ALWAYS = re.compile(
    "(?:advert|adv|chast|circumc|compr|comprom|conc|cru|dem|desp|dev|disgu|enterpr|exerc|expert|franch|improv"
    "|merchand|parad|pra|prec|prem|prom|rev|superv|surpr|telev|w)i[sz]"
    "(?:e[sdr]?|ers|ing|able|ation)$|humou?rous|rigou?rous|vigou?rous|labou?rat|honou?rary|practi[sc]al"
    "|programm?e[dr]"
)


@lru_cache(maxsize=1 << 14)
def other_spellings(word: str) -> frozenset[str]:
    """How the lower-case `word` would be spelt across the Atlantic, if it is a word at all."""
    if _ALWAYS.search(word):
        return frozenset()
    others = {_WORDS.get(word, word), _ISE.sub(lambda letter: "z" if letter[0] == "s" else "s", word)}
    for british, american in _PARTS:
        if british in word:
            others.add(word.replace(british, american))
        elif american in word:
            others.add(word.replace(american, british))
    return frozenset(others - {word})
