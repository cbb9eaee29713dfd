"""The forms from which random sheets are made, by what they give.

`<int+c>` is any form of `int`, in which the name c may stand, and `$c` is such a name. `-luck`
keeps dice out. A form that begins with ? may well fail.
"""

import re

_FORMS = {
    "whole": """
        a | b | k | turn | 0 | 1 | 2 | 7 | -3 | $n | $n | $c.cost | $c.hp | $p.coins | $p.seat
        $bare cost | $bare hp | ?9223372036854775807 | ?(-9223372036854775807 - 1) | 2d6 | 7d3
        (<whole> + <whole>) | (<whole> - <whole>) | <whole> * <small> | -<whole>
        ?<whole> * <whole> | (<whole> // <sides>) | (<whole> % -<sides>) | MOD(<whole>, <sides>)
        ?(<whole> // <whole>) | min(<whole>, <whole>) | max(<whole>, <whole>, 1)
        SUM(<whole>, <whole>, b) | abs(<whole>) | clamp(<whole>, -4, <whole>)
        (<whole> if <test> else <whole>) | IF(<test>, <whole>, 2) | roll(<sides>)
        between(-<sides>, <sides>) | ?roll(<int>) | ?between(<int>, <int>)
        floor(<whole> / <sides>) | ceil(<whole> / -<sides>) | (0 + (<test>)) | round(<whole>)
        board[<place>] | ?board[<int>] | cards.cost[<place>] | ?cards.cost[<int>]
        cards.cost["Cut"] | <sure card>.cost | <sure card>.hp | <sure card>.power | ?<card>.hp
        place(<card>) | twice(<whole>) | count(<pile>) | count(c in <cards> where <test+c>)
        count(<pile> where <test+bare>) | stock | sum(c in <cards>, <whole+c>)
        min(c in <cards> where <test+c>, <whole+c>) | sum(board) | max(n in <numbers>, <whole+n>)
        sum(<pile>, <whole+bare>) | count(n in <numbers> where <test+n>) | best(n in 1..4, <num+n>)
        pick(n in 1..3, n) | pick(board) | ?pick(n in <numbers>, <num+n-luck>) | <seat>.coins
        <seat>.bag[<place>] | <seat>.seat | <seat>.might | place(<seat>)
        sum(p in players, <whole+p>) | total(<pile>) | down(<small>) | ?down(<whole>)
    """,
    "small": "0 | 1 | 2 | 3 | -1 | (turn % 3)",
    "sides": "2 | 6 | k | (abs(<whole>) % 5 + 1)",
    "place": "0 | 1 | 3 | (<int> % 4) | (<whole> % 4)",
    "int": """
        r | a | 2 | $n | <whole> | <whole> | floor(<num>) | CEILING(<num>) | ROUND(<num>)
        roundup(<num>) | trunc(<num>) | <small> ^ 2 | (<int> // <sides>) | (<int> % <sides>)
        round(<num>, -1) | floor(<num>, 5)
    """,
    "num": """
        x | y | z | rate | 0.5 | 1.15 | (15%) | 2.0 | 1e3 | -0.25 | $c.weight | $v | $v | ?5.4e300
        <whole> | <int> | (<whole> / <sides>) | (<int> / <sides>) | (<num> / <positive>)
        ?(<num> / <num>) | (<num> + <num>) | (<num> - <num>) | <num> * <num> | -<num>
        (<num> // <positive>) | (<num> % <positive>) | mod(<num>, -<positive>) | min(<num>, <num>)
        max(<num>, <whole>) | abs(<num>) | sum(<whole>, <num>, 1) | clamp(<num>, <small>, 9.5)
        (<whole> if <test> else <num>) | sqrt(<positive>) | ln(<positive>) | log10(<positive>)
        exp(<small> / 3) | ?sqrt(<num>) | ?ln(<num>) | ?exp(<num>) | ?(<num>) ^ (<num>)
        <positive> ^ (<small> / 4) | POWER(<positive>, -2) | round(<num>, <small>)
        ROUNDUP(<num>, 1) | rounddown(<num>, 2) | ceil(<num>, 0.25) | uniform(<num>, <num>)
        normal(<num>, <positive>) | shares[<place>] | cards.weight[<place>] | <sure card>.weight
        <sure card>.worth(<num>) | half(<num>) | half(<whole>) | twice(<num>)
        sum(c in <cards>, <num+c>) | min(n in <numbers>, <num+n>) | max(v in shares, <num+v>)
        pick(shares) | sum(<pile>, worth(<whole>))
    """,
    "positive": "2 | 0.3 | rate | k | (abs(<num>) + 0.5) | <sides>",
    "test": """
        true | a > 0 | b <= 1 | flag | turn % 2 = 0 | $c.type = "attack" | $c = "Cut" | $n > 1
        <whole> < <whole> | <whole> = <whole> | <num> >= <num> | <whole> <> <num> | <int> <= <int>
        <small> <= <num-luck> < <whole> | <whole> < luck <= <num> | (<test> and <test>)
        (<test> or <test>) | (not <test>) | AND(<test>, <test>) | OR(<test>, false)
        chance(<whole>, <sides>) | chance(40%) | chance(<num> / 9) | <card> = <card>
        <card> <> none | <card> = <text> | <text> <> <text> | (<card> and true) | any(<pile>)
        any(c in <cards> where <test+c>) | <card> in <pile> | "Jab" not in <pile>
        <num> in <numbers> | <whole> in board | <seat> = <seat> | <seat> in players
    """,
    "text": """
        "attack" | "Cut" | "" | mood | $c.type | $c.name | cards.type[<place>] | <sure card>.name
        (<text> if <test> else <text>)
    """,
    "sure card": """
        cards[0] | cards["Jab"] | $c | $c | cards[<place>] | best(c in cards, <num+c>) | pick(cards)
        cards[cards.name[<place>]] | or_row(<card>) | or_row(<card>) | or_row(<card>) | ?cards[mood]
        ?cards[<int>]
    """,
    "card": """
        hand[0] | deck[0] | held | $c | $c | <pile>[<small>] | <pile>[<place>]
        best(c in <pile>, <num+c>) | pick(<pile>) | slots[<place>]
        pick(c in <pile> where <test+c-luck>, <num+c-luck>) | (<card> if <test> else none)
        or_row(<card>).target | ?<sure card>
    """,
    "pile": "deck | hand | used | <seat>.own | (<pile> if <test> else <pile>)",
    "cards": "cards | hand | deck | <pile>",
    "numbers": "1..3 | -1..1 | board | 1..k | <small>..<place> | <seat>.bag",
    "seat": """
        player | other | $p | leader | players[0] | best(p in players, <num+p>) | pick(players)
        ?players[<small>]
    """,
    "effect": """
        if a > 9 { a += none.cost }
        a += 1 | b -= 2 | shuffle(deck) | deal(deck, hand) | $n += 1 | $v *= 0.5 | $c.hp -= 1
        a = <whole> % 23 - 11 | b += <whole>; b %= 17 | ?a *= <whole> | r = <int> % 1000
        b //= <sides> | x = <num>; x %= 50 | y += <num>; y /= 3 | z = <num> % 99 | z /= <sides>
        flag = (<test>) | mood = <text> | held = <card> | slots[<place>] = <card>
        board[<place>] += <small> | shares[<place>] = <num> % 9 | <sure card>.hp += <small>
        <sure card>.power = <whole> % 9 | <sure card>.target = <card> | <sure card>.weight *= 0.9
        ?board[<int>] = 1 | deal(<pile>, <pile>, <place>) | deal(deck, <pile>, 4)
        move(<card>, <pile>) | shuffle(<pile>) | move(<card>, <pile>, <small>) | remove(<card>)
        sort(c in <pile>, <num+c>) | add(<pile>, "Cut") | add(<pile>, <card>, <small>)
        add(<pile>, <place>) | ?add(<pile>, mood) | ?add(used, 0, 300) | held = deal(<pile>, <pile>)
        let c = add(<pile>, "Jab"); <block+c> | let v = <num>; <block+v>
        let v = <whole>; <block+v> | if <test> { <block> } | if <test> { <block> } else { <block> }
        if <test> { <block> } else if <test> { <effect>; stop } else { <block> }
        for c in <cards> where <test+c> { <block+c> }
        for c in <pile> { move(c, <pile>); <block+c> }
        for n in <numbers> where <whole+n> / 2 <> 1 { let v = <num+n>; <block+v> }
        repeat <place> { <block> } | for <pile> { hp += <small>; if <test+bare> { stop } }
        if <test> and chance(1, 4) { <ending> }
        let w = 0; while w < 3 and <test> { w += 1; <block> } | ask toss | ask toss or bid
        ask wait | $calls hit(<sure card>, <num>) | $calls hit(<sure card>, <whole>) | $calls tick
        $calls tick() | $cells <sure card>.effect(<whole>) | $cells <sure card>.effect(<num>)
        $calls echo(<small>) | player = <seat> | <seat>.coins += <small>
        <seat>.bag[<place>] = <small> | ask bid for <seat> | leader = <seat>
        for p in players { <block+p> } | shuffle(players) | move(<seat>, players, 0)
        if count(players) > 1 { remove(<seat>) } | if count(players) > 1 { move(<seat>, out) }
        deal(out, players)
    """,
    "block": "a += 1 | <effect> | <effect> | <effect>; <effect>",
    "ending": """
        win | lose "beaten" | draw | end | win "early" | win <seat> | lose <seat> "out"
    """,
}
FORMS = {sort: re.split(r" \| |\n +", text.strip()) for sort, text in _FORMS.items()}
LEAVES = {
    sort: [form for form in forms if not any(f"<{part}" in form for part in FORMS)]
    for sort, forms in FORMS.items()
}
