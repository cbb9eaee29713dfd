"""Tower defense by the manual's rules: every enemy and tower is looked at on every tick.

It shares no code with the kernels. `tables` holds every column, defaults included.
"""

from collections import Counter
from itertools import count, pairwise
from math import isqrt
from types import SimpleNamespace

MODULUS = 2**31 - 1


def splitmix(value):
    for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB):
        value = (value ^ value >> shift) * factor % 2**64
    return value ^ value >> 31


class Lehmer:
    def __init__(self, value):
        self.value = value

    def below(self, bound):
        self.value = self.value * 48271 % MODULUS
        return self.value % bound


class Path:
    def __init__(self, corners):
        self.legs, self.length = [], 0
        for (x, y), (to_x, to_y) in pairwise(corners):
            if length := isqrt((to_x - x) ** 2 + (to_y - y) ** 2):
                self.legs.append((self.length, length, x, y, to_x - x, to_y - y))
                self.length += length

    def point(self, at):
        start, length, x, y, dx, dy = [leg for leg in self.legs if leg[0] <= at][-1]
        return x + dx * (at - start) // length, y + dy * (at - start) // length

    def is_within(self, at, centre, radius):
        """Measured along and across the leg, each in whole units."""
        for start, length, x, y, dx, dy in self.legs:
            x, y = centre[0] - x, centre[1] - y
            along, across = (x * dx + y * dy) // length, abs(x * dy - y * dx) // length
            if 0 <= at - start <= length and (at - start - along) ** 2 + across**2 <= radius**2:
                return True
        return False


class PlainGame:
    def __init__(self, params, tables, seed):
        self.spec = spec = SimpleNamespace(**params, **tables)
        self.kinds = {enemy["name"]: enemy for enemy in spec.enemies}
        self.luck, self.towers, self.wave = Lehmer(seed), {}, 0
        self.gold, self.lives, self.dealt = spec.startGold, spec.startLives, Counter()
        self.leaked_hp = 0
        corners = {letter: [] for letter in "ABCD"}
        for corner in spec.paths:
            corners[corner["path"]].append((corner["x"] * 1000, corner["y"] * 1000))
        self.paths = {letter: Path(each) for letter, each in corners.items() if len(each) > 1}
        self.slots = [(spot["x"] * 1000, spot["y"] * 1000) for spot in spec.spots]
        if not (self.paths and self.slots):
            end = spec.pathLength * 10_000
            self.paths = {"A": Path([(0, 0), (end, 0)])}
            self.slots = [(s["position"] * end // 100, s["offset"] * 1000) for s in spec.slots]

    def step(self, action):
        verb, *rest = action.split()
        if verb == "wave":
            return self.fight()
        slot, tower = int(rest[0]), None
        if verb == "build" and slot not in self.towers:
            [tower] = [row | {"level": 1} for row in self.spec.towers if row["name"] == rest[1]]
        elif verb == "upgrade" and slot in self.towers:
            tower = self.upgraded(self.towers[slot])
        if tower and tower["cost"] <= self.gold:
            self.gold -= tower["cost"]
            self.towers[slot] = tower
        return None

    def upgraded(self, tower):
        level = tower["level"]
        rows = [row for row in self.spec.upgrades if row["tower"] == tower["name"]]
        if level == self.spec.maxLevel or 0 < len(rows) < level:
            return None
        if rows:
            given = {
                key: value for key, value in rows[level - 1].items() if value and key != "name"
            }
            return tower | given | {"cost": rows[level - 1]["cost"], "level": level + 1}
        [first] = [row for row in self.spec.towers if row["name"] == tower["name"]]
        damage = first["damage"] * (100 + first["upgradeDamage"] * level) // 100
        cost = first["cost"] * first["upgradeCost"] * level // 100
        return tower | {"damage": damage, "cost": cost, "level": level + 1}

    def listed(self):
        """Each enemy of this wave, as its tick, its kind and its path's letter."""
        spec = self.spec
        row = self.wave % max([len(spec.waves), *(group["wave"] for group in spec.groups)])
        groups, found = [group for group in spec.groups if group["wave"] == row + 1], []
        if not groups and spec.waves:
            wave, tick = spec.waves[row % len(spec.waves)], 0
            urn = [e["name"] for e in spec.enemies[: wave["kinds"]] for _ in range(e["weight"])]
            spread = wave["gap"] * spec.spawnJitterPermille // 1000
            for number in range(wave["count"]):
                kind = urn[self.luck.below(len(urn))]
                found.append((tick, wave["leader"] if wave["leader"] and not number else kind, ""))
                tick += wave["gap"] - spread + self.luck.below(2 * spread + 1)
        for group in groups:
            span, gaps = max(0, group["end"] - group["start"]), group["count"] - 1
            for number in range(group["count"]):
                tick = group["start"] + span * number // max(gaps, 1)
                if 0 < number < gaps:
                    spread = span * spec.spawnJitterPermille // (2000 * gaps)
                    luck = splitmix(self.luck.value << 32 | len(found)) % 2**32
                    tick += luck % (2 * spread + 1) - spread
                found.append((tick, group["enemy"], group["path"]))
        if groups:
            self.luck.below(1)
        return found

    def fight(self):
        """Returns the enemies on the map at the end of each tick."""
        spec, listed, turns = self.spec, self.listed(), list(self.paths.values())
        self.hits = Lehmer(splitmix(self.luck.value) % (MODULUS - 1) + 1)
        self.alive, self.serials = [], count(len(listed))
        self.kills, self.leaks, ready, film = Counter(), Counter(), Counter(), []
        for self.tick in count():
            self.walk()
            for serial, (tick, kind, letter) in enumerate(listed):
                if tick == self.tick:
                    path = self.paths.get(letter, turns[serial % len(turns)])
                    self.add(kind, serial, path, 0).hp += self.wave * spec.waveHpStep
            self.alive.sort(key=lambda enemy: enemy.serial)
            for enemy in self.alive[:] if self.tick % 100 == 0 else ():
                if enemy.burn_until >= self.tick:
                    self.hurt(enemy, enemy.burn, enemy.burner)
            for slot, tower in sorted(self.towers.items()):
                if self.tick >= ready[slot] and self.fire(slot, tower):
                    ready[slot] = self.tick + tower["reload"]
            film.append([(e.serial, e.hp, e.path, e.at) for e in self.alive])
            if not self.alive and all(tick <= self.tick for tick, *_ in listed):
                break
        taken = sum(self.kinds[kind]["damage"] * n for kind, n in self.leaks.items())
        bounty = sum(self.kinds[kind]["bounty"] * n for kind, n in self.kills.items())
        self.lives, self.wave = max(0, self.lives - taken), self.wave + 1
        self.gold += bounty * spec.bountyPercent // 100 + (spec.waveReward if self.lives else 0)
        return film

    def add(self, kind, serial, path, at):
        born = {"serial": serial, "path": path, "at": at, "slow_until": -1, "burn_until": -1}
        self.alive.append(enemy := SimpleNamespace(**self.kinds[kind], **born))
        return enemy

    def left_by(self, kind):
        splits = [split for split in self.spec.splits if split["enemy"] == kind]
        return [split["leaves"] for split in splits for _ in range(split["count"])]

    def inner_hp(self, kind):
        return sum(self.kinds[child]["hp"] + self.inner_hp(child) for child in self.left_by(kind))

    def walk(self):
        for enemy in self.alive[:]:
            enemy.at += enemy.slow_speed if enemy.slow_until >= self.tick else enemy.speed
            if enemy.at > enemy.path.length:
                self.alive.remove(enemy)
                self.leaks[enemy.name] += 1
                self.leaked_hp += enemy.hp + self.inner_hp(enemy.name)

    def fire(self, slot, tower):
        open_to_it = [
            enemy
            for enemy in self.alive
            if tower["hits"] != ("ground" if enemy.flying == "yes" else "air")
            and (enemy.hidden == "no" or tower["seesHidden"] == "yes")
        ]
        x, y = centre = self.slots[slot]
        seen = [e for e in open_to_it if e.path.is_within(e.at, centre, tower["range"] * 1000)]
        if not seen:
            return False
        rank = {
            "first": lambda e: e.path.length - e.at,
            "strongest": lambda e: -e.hp,
            "nearest": lambda e: (
                (e.path.point(e.at)[0] - x) ** 2 + (e.path.point(e.at)[1] - y) ** 2
            ),
        }[tower["targeting"]]
        aimed = sorted(seen, key=rank)[: 1 + tower["pierce"]]
        impact, splash = aimed[0].path.point(aimed[0].at), tower["splash"] * 1000
        near = [e for e in open_to_it if splash and e.path.is_within(e.at, impact, splash)]
        for enemy in [e for e in open_to_it if e in aimed or e in near]:
            jitter = self.spec.jitterPermille
            hit = tower["damage"] * (1000 - jitter + self.hits.below(2 * jitter + 1)) // 1000
            self.hurt(enemy, max(1, hit - enemy.armor), slot)
            self.afflict(enemy, tower, slot)
        return True

    def afflict(self, enemy, tower, slot):
        if tower["slow"]:
            speed = enemy.speed * (100 - tower["slow"]) // 100
            enemy.slow_speed = (
                min(speed, enemy.slow_speed) if enemy.slow_until > self.tick else speed
            )
            enemy.slow_until = max(enemy.slow_until, self.tick + tower["slowTime"])
        if tower["burn"]:
            if enemy.burn_until <= self.tick or tower["burn"] >= enemy.burn:
                enemy.burn, enemy.burner = tower["burn"], slot
            enemy.burn_until = max(enemy.burn_until, self.tick + 100 * tower["burnTime"])

    def hurt(self, enemy, damage, slot):
        self.dealt[slot] += min(damage, enemy.hp)
        enemy.hp -= damage
        if enemy.hp <= 0:
            self.alive.remove(enemy)
            self.kills[enemy.name] += 1
            for child in self.left_by(enemy.name):
                self.add(child, next(self.serials), enemy.path, enemy.at)
