"""What each ready-made Soldier says, and how they end. `{me}` is them, and `{name}` a Buddy."""

from attrs import frozen

from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.soldiers.templates import STORIES


@frozen
class Voice:
    setting_out: tuple[str, ...]
    after_a_fight: tuple[str, ...]
    buddy_down: str
    buddy_lost: str
    at_base: tuple[str, ...]
    """Scenes for Downtime."""
    confides: tuple[str, ...]
    """To someone who sits up with them, the first time and later."""
    lived: str
    fell: str


_HARDWARE = Voice(
    (
        "I tightened everything that turns. If it rattles now, it means it.",
        "My father says any job is three trips to the store. We get one.",
        "I brought spare wire. No reason. There is always a reason later.",
    ),
    (
        "Anything broken? I mean things. People, tell the medic.",
        "That wall was holding up a roof. Somebody built that.",
        "My hands want something to fix. Give me a minute.",
    ),
    "Hold still, {name}. I have mended worse than you with less.",
    "There is no part for that. I keep thinking where I would look for the part.",
    (
        "{me} has the generator in pieces on a poncho. It was running perfectly well.",
        "A letter says that the hardware store is for sale. {me} has been sorting the same tin "
        "of screws since noon.",
    ),
    (
        "I did not join to serve. I joined because I could see the next forty years from behind "
        "that counter.",
        "My father has never said that he is proud. He sends me drill bits. I have nineteen.",
    ),
    "goes home and takes over the store. Anyone who served gets the wrong change, in their favor.",
    "The store keeps one aisle exactly as {me} left it, and nobody can find anything there.",
)
_ELDEST = Voice(
    (
        "One, two, three, and me. I will be checking that all day.",
        "Has everybody eaten? Do not lie to me, I raised five liars.",
        "We go out together and we come in together. That is the rule at home, too.",
    ),
    (
        "Sound off. Again. I want to hear it twice.",
        "Stand where I can see you, all of you.",
        "That one was about the age of my second brother.",
    ),
    "Look at me, {name}. You do not get to make me count wrong.",
    "I keep counting, and I keep starting over.",
    (
        "{me} has five birthday cards to write, and has got as far as the envelopes.",
        "The youngest at home has asked about enlisting. {me} has begun the answer four times.",
    ),
    (
        "Our mother worked nights. I was nine. I have been in charge of somebody ever since, and "
        "I am so tired.",
        "When I count us, I do you last. Then I know that I can stop.",
    ),
    "goes home and learns to drive a school bus. It never leaves until the count is right.",
    "Five brothers and sisters still stand in order of age, and leave a gap at the front.",
)
_LETTERS = Voice(
    (
        "I told them we are mostly doing paperwork. Try to keep it that way.",
        "Somebody notice the scenery for me. I need something for Sunday.",
        "My mother thinks this place is famous for its plums.",
    ),
    (
        "Dear all. Quiet week. Weather mixed.",
        "That is going in the letter as a long walk.",
        "I am running out of things to leave out.",
    ),
    "Stay with me, {name}. I have already told my mother you are coming to dinner.",
    "I wrote home about {name} every week. I do not know how to stop.",
    (
        "It is Sunday. {me} has written the date, and has been looking at it for an hour.",
        "{me}'s mother has written back: she reads the news, and would like the truth, please.",
    ),
    (
        "It is not to spare her. If I write it down the way it was, then it happened that way.",
        "I put you in a letter. I said that you were sensible. Do not make a liar of me.",
    ),
    "comes home, and one Sunday years later sits down and writes the parts that were left out.",
    "The last letter arrives nine days after the officers do. It says that the food is improving.",
)
_LIFEGUARD = Voice(
    (
        "Three summers I watched a pool. It is the quiet ones you look for.",
        "No running, no diving. That is all the tactics I have.",
        "I still scan left to right every ten seconds. It finally came in useful.",
    ),
    (
        "Everybody out of the water.",
        "I used to wish something would happen.",
        "Breathe out longer than you breathe in. It works. Mostly.",
    ),
    "I have got you, {name}. Do not fight me, just float.",
    "I was looking right at {name}. I was looking right there.",
    (
        "{me} is on the water tower again, watching the camp from left to right.",
        "{me} has not slept, and says that somebody ought to be on the chair.",
    ),
    (
        "I say that I never had to swim. There was one time. I got there, and it was fine, and I "
        "still dream that it was not.",
        "I slept five hours last night. I thought that somebody should be told.",
    ),
    "teaches swimming at the town pool, and is the only one there who knows how quiet it is.",
    "The town puts {me}'s name on the tall chair at the pool. It is repainted every May.",
)
_READER = Voice(
    (
        "I cannot die today. I do not know who did it yet.",
        "In the book, this is where somebody says it will be simple.",
        "Page two hundred and six again. It holds up.",
    ),
    (
        "It is shorter when you read about it.",
        "There is a hole in my book. It missed the plot.",
        "They never put in the smell.",
    ),
    "Listen, {name}, I will tell you the story so far. You have to stay for the end.",
    "{name} had a theory about the ending. I said to save it.",
    (
        "The missing chapter has come in the mail. {me} has put it under a boot, unopened.",
        "{me} is reading aloud to an empty tent, and doing the voices.",
    ),
    (
        "It was my grandfather's. He died with the marker in that chapter. I tore it out so that "
        "we would be even.",
        "If it comes to it, the book is yours. Do not look up the ending.",
    ),
    "reads the last chapter on the plane home. It was the doctor. It had not seemed to matter so "
    "much.",
    "The paperback goes round the company. Everyone who reads it writes an ending inside the "
    "cover.",
)
_DARE = Voice(
    (
        "For the record, the guy who dared me sells insurance now.",
        "Five dollars says we are back for supper. Any takers? Cowards.",
        "I could have been anywhere. I keep picking you people.",
    ),
    (
        "Nobody dare me to do that again.",
        "I had a joke ready. It will keep.",
        "Still here. Still all of you. Good.",
    ),
    "I dare you to keep your eyes open, {name}. I double dare you.",
    "I stayed for the people. That was one of the people.",
    (
        "{me} has the papers for signing on again, and is using them to keep score at cards.",
        "{me} has not made a joke since the gate. The others have started making them, badly.",
    ),
    (
        "There was no dare. I had nowhere to sleep, and the recruiter had a heater.",
        "I am frightened the whole time, you know. The jokes are just what it sounds like.",
    ),
    "signs on again, to everyone's surprise but the team's, and is good to the new ones.",
    "The friend who made the dare comes to the service, and stands at the back, and comes every "
    "year.",
)
_SINGER = Voice(
    (
        "There is a song for this road. You will be glad to hear I am saving it.",
        "Forty-one verses, and not one where anybody gets lost. Odd, that.",
        "If you hear me stop humming, get down.",
    ),
    (
        "My ears are ringing. It is the first true note I ever held.",
        "There is no verse for this part.",
        "Somebody else start one. Any one.",
    ),
    "I will sing until you tell me to stop, {name}. Go on. Tell me to stop.",
    "{name} always came in on the chorus. I keep leaving room.",
    (
        "{me} is writing a new verse. It has the team's names in it, and nothing rhymes with them.",
        "The tent is quiet tonight. It takes a while to work out that {me} is not humming.",
    ),
    (
        "I know that I cannot sing. My brother could. I got his records, after.",
        "You are the only one who has never asked me to stop. I noticed.",
    ),
    "joins a choir at home, which puts up with it. At reunions the team asks for the song, and "
    "means it.",
    "At the service the company sings all forty-one verses, off key, on purpose.",
)
_ANYONE = Voice(
    (
        "Ready when you are.",
        "Same as last time: everybody comes back.",
        "Check your straps. Then check mine.",
    ),
    (
        "Is that all of them? Is that all of us?",
        "Give me a second.",
        "I am all right. Ask me again later.",
    ),
    "Stay with us, {name}. That is all you have to do.",
    "I should have been closer.",
    ("{me} is sitting on the step with a cold cup of coffee, and has left room for one more.",),
    (
        "I keep waiting to feel like a Soldier. Does it come?",
        "I do not talk about home because then I would have to think about it.",
    ),
    "goes home, and takes a long time to unpack.",
    "The team keeps {me}'s place at the table until the tour is over, and some of them longer.",
)
_BY_STORY = dict(
    zip(STORIES, (_HARDWARE, _ELDEST, _LETTERS, _LIFEGUARD, _READER, _DARE, _SINGER), strict=True)
)


def voice_of(soldier: Soldier) -> Voice:
    return _BY_STORY.get(soldier.story, _ANYONE)
