"""Actors and items as each real game system stores them. Ann's weapons have the names of the imitations'."""


def item(name, kind, **system):
    return {"_id": name.replace(" ", ""), "name": name, "type": kind, "system": system}


def twodsix_weapon(name, **system):
    return item(name, "weapon", skill="GunCombat", equipped="equipped", **system)


def attack_activity(kind, classification="weapon", **more):
    attack = {"type": {"value": kind, "classification": classification}}
    return {"_id": "attack", "type": "attack", "attack": attack} | more


def dnd5e_weapon(name, kind, **system):
    """Returns a weapon with one attack. `kind` is such as simpleR, for a simple ranged weapon."""
    activity = attack_activity("ranged" if kind.endswith("R") else "melee")
    fields = {"type": {"value": kind}, "equipped": True, "quantity": 20, "activities": {"attack": activity}}
    return item(name, "weapon", **fields | system)


def dnd5e_spell(name, feet, kind="ranged", level=0):
    activities = {"attack": attack_activity(kind, "spell")}
    return item(name, "spell", level=level, range={"value": str(feet), "units": "ft"}, activities=activities)


def dnd5e_area_spell(name, template=(), ability="dex"):
    """Returns a spell that costs no slot. Without an `ability` it asks for no save. `template` is in feet."""
    save = {"type": "save", "save": {"ability": [ability], "dc": {"calculation": "", "formula": "13"}}}
    activities = {"cast": {"_id": "cast"} | (save if ability else {"type": "utility"})}
    target = {"template": {"units": "ft"} | {key: str(value) for key, value in dict(template).items()}}
    fields = {"level": 0, "range": {"value": "150", "units": "ft"}, "target": target, "activities": activities}
    return item(name, "spell", identifier=name.lower().replace(" ", "-"), **fields)


def mgt2e_weapon(name, metres, skill):
    weapon = {"range": metres, "skill": skill, "characteristic": "DEX", "damage": "2D6", "magazine": 0}
    return item(name, "weapon", status="equipped", weapon=weapon)


def mgt2e_skill(speciality):
    return {
        "label": "Skill",
        "trained": True,
        "value": 0,
        "specialities": {speciality: {"label": speciality, "value": 1}},
    }


def dsa5_item(name, kind, **values):
    return item(name, kind, **{key: {"value": value} for key, value in values.items()})


ITEMS = {
    "twodsix": [
        item("Gun Combat", "skills", value=0, characteristic="NONE"),
        item("Untrained", "skills", value=-3) | {"flags": {"twodsix": {"untrainedSkill": True}}},
        twodsix_weapon("Pistol", range="10/50", meleeRangeModifier="disadvantage"),
        twodsix_weapon("Claws", range="0"),
    ],
    "dnd5e": [
        dnd5e_weapon("Shortbow", "simpleR", range={"value": 80, "long": 320, "units": "ft"}),
        dnd5e_weapon("Dagger", "simpleM", range={"value": 20, "long": 60, "units": "ft"}, properties=["thr"]),
        dnd5e_spell("Fire Bolt", 120),
    ],
    "mgt2e": [mgt2e_weapon("Pistol", 16, "guncombat.slug"), mgt2e_weapon("Blade", 0, "melee.blade")],
    "dsa5": [
        dsa5_item("Bows", "combatskill", talentValue=12, weapontype="range"),
        dsa5_item("Swords", "combatskill", talentValue=12, weapontype="melee"),
        dsa5_item(
            "Bow",
            "rangeweapon",
            reach="10/50/80",
            combatskill="Bows",
            worn=True,
            reloadTime=0,
            quantity=9,
            effect="",
            weight=1,
        ),
        dsa5_item("Sword", "meleeweapon", combatskill="Swords", worn=True),
        dsa5_item("Bolt", "spell", range="16 Schritt", talentValue=8, AsPCost=4),
    ],
}
#: The types of Ann and of the others, and what Ann has in `system`.
ACTORS = {
    "twodsix": ("traveller", "traveller", {"untrainedSkill": "Untrained"}),
    "dnd5e": ("character", "npc", {}),
    "mgt2e": ("traveller", "npc", {"skills": {"guncombat": mgt2e_skill("slug"), "melee": mgt2e_skill("blade")}}),
    "dsa5": ("character", "npc", {}),
}
#: The settings of a world that has been opened before, and so needs no migration and no welcome.
SETTLED = {
    "mgt2e.systemSchemaVersion": 10,
    "dsa5.migrationVersion": 31,
    "dsa5.defaultConfigFinished": True,
    "dsa5.firstTimeStart": True,
}
#: What each user has switched off.
CLIENT_SETTINGS = {"dsa5.disableDidYouKnow": True, "dsa5.disableTokenhotbar": True}


def with_release(world, hosting, items=(), actors=()):
    """Returns a world of the stand-in that starts the real system. `actors` adds actors or fields, by `_id`."""
    release = hosting.release
    own_type, others_type, system = ACTORS[release.system]
    ann = {"type": own_type, "system": system, "owners": ["player"], "items": [*ITEMS[release.system], *items]}
    sources = {"ann": ann, "orc": {}, "near": {}, "far": {}}
    for actor in actors:
        sources[actor["_id"]] = sources.get(actor["_id"], {}) | actor
    up_to_date = {f"{release.system}.systemMigrationVersion": release.version} | SETTLED
    return world | {
        "systemLoader": "/systems-page/load.js",
        "clientSettings": CLIENT_SETTINGS,
        "releaseUrl": hosting.url,
        "settings": up_to_date | world["settings"],
        "actors": [{"_id": key, "name": key.title(), "type": others_type} | own for key, own in sources.items()],
    }
