#include "sim/state/badges.h"

const Badge *badge_of_actor(const Sim *sim, ActorId actor) {
    const uint32_t place = ARRAY_PLACE_OF(&sim->employ.badges, actor, actor);
    const Badge *badge = place < sim->employ.badges.count ? &sim->employ.badges.items[place] : NULL;
    return badge != NULL && ID_EQUAL(badge->actor, actor) ? badge : NULL;
}

const Badge *badge_named(const Sim *sim, const char *name) {
    ARRAY_EACH (const Badge, badge, &sim->employ.badges) {
        if (text_is_keyword(name, badge->name)) {
            return badge;
        }
    }
    return NULL;
}

void badge_issue(Sim *sim, ActorId actor, const char *name, PlayerKey key) {
    Badge badge = {.actor = actor, .key = key};
    text_store(badge.name, sizeof badge.name, name);
    badge_return(sim, actor);
    const uint32_t place = ARRAY_PLACE_OF(&sim->employ.badges, actor, actor);
    ARRAY_INSERT(&sim->employ.badges, place, badge);
}

void badge_return(Sim *sim, ActorId actor) {
    if (badge_of_actor(sim, actor) != NULL) {
        const uint32_t place = ARRAY_PLACE_OF(&sim->employ.badges, actor, actor);
        ARRAY_REMOVE(&sim->employ.badges, place, 1);
    }
}

void badges_archive(Archive *archive, Sim *sim) {
    archive_begin(archive);
    ARCHIVE_ARRAY(archive, &sim->employ.badges);
    ARRAY_EACH (Badge, badge, &sim->employ.badges) {
        archive_begin(archive);
        archive_u32(archive, &badge->actor.n);
        archive_u64(archive, &badge->key.n);
        archive_text(archive, badge->name, sizeof badge->name);
        archive_end(archive);
        archive_check(archive,
                      badge == sim->employ.badges.items || badge[-1].actor.n < badge->actor.n,
                      "the players are out of order");
    }
    archive_end(archive);
}

PlayerKey player_key(const Sim *sim, ActorId actor, const char *name) {
    const Badge *badge = badge_of_actor(sim, actor);
    return badge != NULL ? badge->key : (PlayerKey){hash_text(0, name)};
}
