#include "view/trains/smoke.h"

void smoke_emit(Smoke *smoke, Vec3 at, Vec3 velocity, bool steam, double effort) {
    velocity.x += random_between(&smoke->random, -0.5, 0.5);
    velocity.y += random_between(&smoke->random, -0.5, 0.5);
    velocity.z += 2 + 3 * effort;
    smoke->puffs[smoke->next++ % SMOKE_PUFFS] = (Puff){
        .at = at,
        .velocity = velocity,
        .life_s = steam ? 2 + 1.5 * effort : 1.4,
        .radius_m = (steam ? 1.6 : 0.8) * (1 + effort),
        .ink = ink_faded(steam ? 0xF6F6F4FF : 0x3A3B4080, 0.35 + 0.65 * effort),
    };
}

void smoke_advance(Smoke *smoke, double elapsed_s) {
    static const Vec3 breeze = {0.8, 0.5, 0.9};
    for (Puff *puff = smoke->puffs; puff < smoke->puffs + SMOKE_PUFFS; puff++) {
        puff->age_s += elapsed_s;
        puff->velocity = vec3_between(puff->velocity, breeze, fmin(1, 2.5 * elapsed_s));
        puff->at = vec3_step(puff->at, puff->velocity, elapsed_s);
    }
}

void smoke_paint(const Smoke *smoke, Canvas *canvas, const Shot *shot) {
    const Lens *lens = &shot->lens;
    for (const Puff *puff = smoke->puffs; puff < smoke->puffs + SMOKE_PUFFS; puff++) {
        if (puff->age_s >= puff->life_s) {
            continue;
        }
        const double share = puff->age_s / puff->life_s;
        const double radius_m = 0.25 + puff->radius_m * sqrt(share);
        // One that fills the picture would hide the line, and is slow to draw.
        const double clearness =
            smooth_step(3, 6, vec3_apart(lens->eye.origin, puff->at) / radius_m);
        if (clearness > 0) {
            canvas_puff(canvas, lens, puff->at, radius_m,
                        ink_faded(air_tint(shot, puff->at, puff->ink), (1 - share) * clearness));
        }
    }
}
