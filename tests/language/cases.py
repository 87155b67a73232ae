"""Command lines that between them make the program say most of what it can.

Each runs in a folder with the files of tests/formats, FILES and the table of six stones.
What follows " <<< " is typed, with "|" for the end of a line.
"""
QUICK = "--threads 1 --hash 1"
SIX_STONES = "--position '...W...B/..B...B./W..W.... b slide'"
LATE = "--position 'xxxxxxxx/xxxxxxxx/xWBx.... b place'"
BLUNDER = "--moves 'd6 a7 b4 g7 f4 d7xd6'"
BEAR_OFF = "--position '3:1,2:1 / 3:1,2:2'"
RECORD = "record.format-1.som"

FILES = {
    "illegal.som": '[Format "1"]\n\n1. d6 d6\n',
    "open-tag.som": '[Format "1"\n\n1. d6\n',
    "open-comment.som": "1. d6 {\n",
    "two-games.som": '[Format "1"]\n\n1. d6\n\n[Format "1"]\n\n1. a1\n',
    "nine.som": '[Site "Sanmill"]\n\n1. d6\n',
    "numbered.som": "1. 5 13\n",
    "go.som": "(;GM[1];B[dd])",
    "future.som": '[Format "99"]\n\n1. d6\n',
    "latin.som": b"1. d6 {\xe9\xe8}\n",
    "broken.toml": "name = \n",
    "key.toml": 'name = "x"\ntann = ["sides"]\n',
    "kind.toml": 'name = "x"\ntan = 3\n',
    "value.toml": 'name = "x"\nblocked = "looses"\n',
    "short.toml": 'name = "x"\nquiet_plies = 4\n',
    "empty.toml": "",
    "noise": "0123456789" * 20,
}

# These have --json too.
REPORTS = [
    f"analyse {QUICK} --moves 'd6 a7 b4 g7' --depth 4 --lines 2 --no-book --svg out.svg",
    f"analyse {QUICK} --nodes 300 --engine mcts --no-book --tables absent",
    f"analyse {QUICK} --depth 1",
    f"analyse {QUICK} {SIX_STONES} --depth 2 --rules short.toml",
    f"advise {QUICK} {BLUNDER} --depth 2 --no-book --svg out.svg",
    f"advise {QUICK} {LATE} --prove",
    f"advise {QUICK} {SIX_STONES} --depth 1",
    f"review {QUICK} {BLUNDER} --depth 3 --no-book --svg out.svg",
    f"review {QUICK} {RECORD} --depth 2",
    "puzzle --print --count 2 --svg out.svg",
    f"repertoire {QUICK} --as white --plies 4 --save out.som",
    f"repertoire {QUICK} --plies 3 --rules advanced",
    "openings --plies 1",
    f"match beginner novice {QUICK} --games 2 --swap --opening-plies 1",
    "puzzle --print --phase place --count 3 --svg out.svg",
    "sheet puzzles --theme block --difficulty easy --count 1 --svg out.svg",
    "sheet rules --rules kiansam --svg out.svg",
    "sheet board --svg out.svg",
    "show --moves 'd6 a7' --rules expert --svg out.svg",
    f"show --record {RECORD}",
    "moves --moves 'a7 d7 b6 g1' --svg out.svg",
    "rules",
    "perft --depth 2",
    f"bench {QUICK} --depth 1",
    "tablebase build --max-stones 6 --threads 1",
    "tablebase verify --threads 1",
    "tablebase stats",
    f"tablebase probe {SIX_STONES}",
    f"solve {QUICK} {SIX_STONES}",
    f"solve {QUICK} {LATE}",
    f"book build out.book {QUICK} {LATE}",
    "book verify proofs.format-2.book",
    "book stats proofs.format-2.book",
    "book export out.csv --plies 1",
    f"book certify out.txt {QUICK} {LATE}",
    "study conversion --samples 2",
    "study phases --samples 1",
    "study accuracy --samples 1 --depth 1",
    "train out.weights --examples 1 --no-tables --threads 1",
    f"match beginner novice {QUICK} --games 2 --sprt 0,50",
    f"match beginner uci=/bin/true {QUICK} --games 2",
    "sanliujiu list",
    "sanliujiu show fengguan --svg out.svg",
    "sanliujiu odds dengshan --exact --games 9 --threads 1 --svg out.svg",
    "sanliujiu odds chuchuzhan --option fingers --games 200 --hold 1=0,1,1,1,1,1",
    "sanliujiu compare tianwang genji --games 200 --all-options --svg out.svg",
    "sanliujiu sensitivity qigai --svg out.svg",
    "sanliujiu show wugong --board out.svg --paper a3",
    "sanliujiu strategy dengshan --threads 1 --hold 2=3,1,0,1",
    "shuanglu list",
    "shuanglu show ping --svg out.svg",
    "shuanglu moves sanliang --dice 6,4,1",
    "shuanglu hint ping --dice 3,1 --depth 1 --svg out.svg",
    f"shuanglu hint ping --dice 2,1 {BEAR_OFF} --exact",
    f"shuanglu hint ping --dice 2,1 {BEAR_OFF} --games 4",
    "shuanglu hint backgammon --depth 0"
    " --position XGID=-b----E-C---eE---c-e----B-:1:1:1:31:2:4:0:7:10",
    "shuanglu review shuanglu-record.format-2.toml --depth 0",
    "shuanglu odds ping --strategy runner --plain --games 4 --match",
    f"shuanglu odds ping {BEAR_OFF} --games 4",
    f"shuanglu odds ping {BEAR_OFF} --exact",
    "shuanglu duel ping runner hitter --games 4",
    "shuanglu duel ping runner hitter --games 2 --match",
    "shuanglu tournament ping runner hitter builder --games 4 --svg out.svg",
    "shuanglu sensitivity qiliang --option jietou --strategy runner --games 4 --svg out.svg",
    "shuanglu odds fo --strategy runner --games 20000",
    "shuanglu show dashi --option pushuang",
    "shuanglu survey fo --games 2",
    "shuanglu train ping --games 1 --threads 1 --out out.weights",
]

GAMES = [
    f"play {QUICK} --level beginner --seed 1 --time 0.01"
    " <<< help|d6|d6|z9|moves|hint|board|rules|undo|undo|hitn|a1|save out.som|resign|review|quit",
    f"play {QUICK} --as both --must-call --moves 'd6 a7 b4 g7 f4' <<< d7|undo|d7 tan|d7xa1|draw",
    f"play {QUICK} --as both --moves 'a7 a1 d7 d1' <<< g7|g7xb2|a1|quit",
    f"play {QUICK} {SIX_STONES} --level perfect --time 0.01 <<< hint|a1-a4|d6|moves",
    "puzzle --seed 1 --count 2 <<< help|a1|g1-d1|hint|answer|quit",
    f"play {QUICK} --swap --opening-plies 1 --as white --seed 1 --time 0.01"
    " <<< help|hint|swap|undo|keep|keep",
    f"repertoire {QUICK} --moves 'a7 d6' --plies 1 --drill <<< help|c5|g7|d1|hint|d7|quit",
    "puzzle --phase place --seed 1 --count 1 <<< a1|b2|c3|d1|hint|answer",
    "sanliujiu play bieqi --seed 1 <<< help|1|9|x|board|rules|undo|2|quit",
    "sanliujiu play dengshan --seed 1 <<< 1|odds|auto",
    "sanliujiu play chuchuzhan --seed 1 --pause 0 <<< auto",
    "shuanglu play ping --seed 1 --opponent runner"
    " <<< help|moves|hint|24/1|99|x|1|board|undo|save out.toml|quit",
    f"shuanglu play ping {BEAR_OFF} --real-dice --opponent human --first white"
    " <<< 9,9|x|2,1|1|2,1|1|6,5|1|6,5|1",
    "shuanglu play ping --record shuanglu-record.format-2.toml --resume <<< board|quit",
]

ERRORS = [
    "", "analyze-it", "shuanglu", "shuanglu hnit", "completion csh", "show --svgg x", "show --svg",
    "show --json=1", "show --json --json", "show d6", "book export", "show --svg absent/out.svg",
    "perft", "perft --depth x", "analyse --time -1", "analyse --engine mtcs", "analyse absent",
    "show --moves 'd6 d6'", "show --moves d4", "show --moves z9", "show --moves a1-a4",
    "show --moves d6xa1", "show --moves 'a7 a1 d7 d1 g7'", "show --moves 'a7 a1 d7 d1 g7xb2'",
    f"show {SIX_STONES} --moves a1-g7", "show --position x", "show --game 2",
    "show --position 'BBBBBBBB/BBBBBBBB/........ b place'",
    "show --position '......../......../........ b slid'",
    "show --black 'a1 d6 g7' --white 'b4 b2 c3'", "show --black 'a1 d6'", "show --white d4",
    "show --position 'a1 d6'", "show --black a1 --covered a1",
    "show --rules standrad", "show --rules absent.toml", "rules nothing",
    *(f"show --rules {name}.toml" for name in ("broken", "key", "kind", "value")),
    *(f"show --record {name}" for name in FILES if name.endswith(".som")),
    "show --record .", f"show --record {RECORD} --game 2", f"show --record {RECORD} --rules expert",
    f"show --record {RECORD} {LATE}", f"review {QUICK} {RECORD} --out noise",
    "puzzle --theme x", "puzzle --theme block --phase slide", "sheet board",
    "play --level x", "play --as both --level 1", "play --save noise", "serve --host ''",
    "repertoire --as white --plies 1", f"repertoire {SIX_STONES}", "play --opening-plies 2",
    "play --opening 9 --opening-plies 1", f"play --swap {SIX_STONES}", "match uct 1 --swap",
    "analyse --weights noise", "book verify noise",
    "book stats proofs.format-2.book --rules expert",
    f"book build out.book {SIX_STONES}", f"book certify out.txt {SIX_STONES}",
    "book export noise", "tablebase probe", "tablebase stats --max-stones 7",
    "tablebase build --memory 0.1 --threads 1", "study running-som",
    f"advise {QUICK} {BLUNDER} --prove --no-book --tables .", "train noise",
    "match x novice", "match novice,x=1 novice", "match uci=absent novice --games 2",
    "match novice novice --games 3", "match novice novice --sprt 5,0",
    "sanliujiu show nothing", "sanliujiu show bieqi --option x", "sanliujiu show bieqi --players 7",
    "sanliujiu show bieqi --position 1", "sanliujiu show bieqi --position 'x y z'",
    "sanliujiu odds bieqi --hold 1", "sanliujiu odds bieqi --hold 1=0,0,0,0",
    "sanliujiu odds bieqi --exact --max-states 1000",
    "sanliujiu odds bieqi --precision 200%", "sanliujiu compare bieqi --sort x",
    "sanliujiu play bieqi --seat 5",
    *(f"{game} show {name}.toml" for game in ("sanliujiu", "shuanglu")
      for name in ("broken", "key", "empty")),
    "shuanglu show nothing", "shuanglu show ping --position x", "shuanglu moves ping",
    "shuanglu show ping --position '6:99 / 5:1'", "shuanglu moves ping --dice 7,1",
    "shuanglu moves ping --dice 3,2,1", "shuanglu moves ping --dice 3,1 --bear-off x",
    "shuanglu odds ping --exact", "shuanglu odds ping --score 9", "shuanglu duel ping x runner",
    "shuanglu hint ping --dice 3,1 --weights noise", "shuanglu tournament ping runner",
    "shuanglu review", "shuanglu review ping shuanglu-match.mat",
    "shuanglu train ping --resume", "shuanglu play ping --resume",
    "shuanglu play ping --record key.toml --resume", "shuanglu play ping --first x",
]

# Their English is a single word among notation.
TERSE = ["play --opening-plies 2",
         "shuanglu moves sanliang --dice 6,4,1", "shuanglu play ping --resume"]

# For programs, or files to be read again: no language changes them.
DATA = [
    "version", "completion bash", "sanliujiu show bieqi --toml", "shuanglu rules ping",
    "uci --hash 1 <<< uci|og|position x|position startpos moves d6 d6|setoption name x"
    "|position fen BB....../WWW...../........ b slide|go x|quit",
]
