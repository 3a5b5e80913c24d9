"""The games that an evening can run, in the lobby's order."""

from partynight.engine.game import AnyGame
from partynight.games.charades.game import Charades
from partynight.games.deal_only.game import DealOnly
from partynight.games.draw_guess.game import DrawAndGuess
from partynight.games.draw_pass.game import DrawAndPass
from partynight.games.impostor.game import Impostor
from partynight.games.quick_werewolf.game import QuickWerewolf
from partynight.games.score_pad.game import ScorePad
from partynight.games.werewolf.game import Werewolf
from partynight.games.whoami.game import WhoAmI

GAMES: tuple[AnyGame, ...] = (
    Werewolf(),
    WhoAmI(),
    Charades(),
    Impostor(),
    QuickWerewolf(),
    DrawAndGuess(),
    DrawAndPass(),
    DealOnly(),
    ScorePad(),
)
