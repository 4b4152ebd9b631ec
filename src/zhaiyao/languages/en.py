"""English. The lists were written for this project."""

from zhaiyao.languages.language import Abbreviations, Language, Links, Phrases, words

# Common in English and rare in its neighbours, which rules out such words as "at", "for", "is" and "to".
COMMON_WORDS = words("""
    the and of that with it its this you your be been has from were not which who what they their his she would
""")

_STOPWORDS = """
    a an the this that these those some any each every either neither both all another other others such no
    nor not only own same few more most much many several
    i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his himself she
    her hers herself it its itself they them their theirs themselves one
    who whom whose which what when where why how whether whatever whoever
    am is are was were be been being have has had having do does did doing done will would shall should can
    could may might must ought get gets got
    i'm i've i'd i'll you're you've you'd you'll he's he'd he'll she's she'd she'll it's we're we've we'd
    we'll they're they've they'd they'll that's there's here's what's who's let's
    isn't aren't wasn't weren't hasn't haven't hadn't doesn't don't didn't won't wouldn't can't cannot
    couldn't shouldn't n't s t d ll m re ve
    and or but so yet if then else than because as while although though unless until since however
    therefore thus hence also too very just even still already again ever never here there now once quite
    rather
    of in on at by for with without within about against between among into onto through throughout during
    before after above below to from up down out off over under across along around toward towards upon via
    per
    said says say told according mr mrs ms etc
"""

_TITLES = """
    mr mrs ms messrs dr prof rev fr sen rep gov gen col maj capt lt sgt cpl pvt pfc spc adm cmdr det supt insp
    hon pres mt vs v cf viz e.g i.e approx eq eqn eqs fig figs pp vol vols
"""
_OTHER_ABBREVIATIONS = """
    inc corp co ltd llc bros jr sr st ave blvd rd dept univ assn est etc al nos sec ch eds ref refs ft lb
    lbs oz sq min mins hr hrs jan feb apr jun jul aug sep sept oct nov dec calif fla tex ariz colo conn mich
    minn okla tenn ph.d ext tel resp
"""
_NUMBERED = "no art chap sect para tab mar op pop"
_STARTERS = """
    The A An This That These Those He She It They We I You His Her Its Their Our My There But And Or So Yet
    However Meanwhile Also Still Then Now In On At For As If When While After Before Although Though Because
    Since With What Who Why How Some Many Most Both All One No Not Mr Mrs Ms Dr According Officials Police
    Authorities Where Which Did Does Is Are Was Were Can Could Would Should Has Have
"""

_PHRASES = Phrases(
    needs_previous="""
        but however yet and or nor so also thus hence therefore moreover furthermore meanwhile instead
        nevertheless nonetheless still, then besides additionally otherwise consequently similarly likewise
        finally afterwards in_addition in_contrast by_contrast as_a_result for_example for_instance
        on_the_other_hand that_is that's in_other_words even_so despite_this because_of_this after_that
        since_then at_the_same_time the_latter the_former he she they it his her their its he's she's they're
        he'd she'd they've he'll she'll it's him them this that these those such both_of another others
        the_pair the_two
    """,
    stands_alone="""
        this_paper this_article this_study this_work this_report this_year this_week this_month this_morning
        this_summer these_days it_is it_was it_has_been it_may it_can it_seems so_far
    """,
    boilerplate="""
        ic_photo click_here scroll_down sign_up_for_our subscribe_to_our subscribe_now follow_us read_more:
        read: watch: related: all_rights_reserved contributed_to_this_report contributed_to_this_story
        file_photo file_picture stock_image getty_images photo: photograph: image: credit: editor's_note
        opinions_expressed views_expressed our_newsletter this_is_a_sample
    """,
    boilerplate_openers="""
        pictured advertisement copyright subscribe
    """,
    dates="""
        monday tuesday wednesday thursday friday saturday sunday yesterday today tonight last_night this_week
        last_week
    """,
    datelines="""
        cnn) reuters) ap)
    """,
    speech="""
        said says told added
    """,
    claims="""
        this_paper we_present we_propose we_describe we_show we_introduce we_have_presented we_have_shown
        our_results announced has_been have_been revealed found
    """,
    negations="""
        no not never none nobody nothing neither nor without cannot can't won't isn't aren't wasn't weren't
        hasn't haven't hadn't doesn't don't didn't wouldn't couldn't shouldn't mustn't n't hardly rarely
        failed fails refused refuses denied denies
    """,
    numbers="""
        zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
        seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand
        million billion trillion dozen half quarter twice minus first second third fourth fifth sixth seventh
        eighth ninth tenth
    """,
    rises="""
        up above over more higher rise rises rose risen rising increase increases increased gain gains gained
        grew grows raised raises win wins won
    """,
    falls="""
        down below under less fewer lower fall falls fell fallen falling decrease decreases decreased drop
        drops dropped shrank lowered cut cuts lose loses lost
    """,
)

_LINKS = Links(
    pronouns="""
        he she they it his her their its this these those such both the_latter the_former he's she's it's they're
        they've that's
    """,
    false_pronouns="""
        this_paper this_article this_study this_report this_year this_week this_month this_morning these_days
        those_who such_as it_seems it_is_possible it_is_important it_is_necessary it_is_recommended it_turns_out
    """,
    contrasts="but however yet nevertheless nonetheless otherwise only unless provided note that_said",
    exceptions="""
        except exception exceptions excluded excludes exempt not_apply doesn't_apply not_applicable only_applies
        applies_only not_eligible ineligible not_covered is_false is_untrue not_true isn't_true a_myth a_hoax
        correction:
    """,
    lead_ins="following follows below these_steps like_this for_example",
)

LANGUAGE = Language(
    "en",
    stopwords=words(_STOPWORDS),
    stemmer="english",
    abbreviations=Abbreviations(*map(words, (_TITLES, _OTHER_ABBREVIATIONS, _NUMBERED, _STARTERS))),
    phrases=_PHRASES,
    links=_LINKS,
)
