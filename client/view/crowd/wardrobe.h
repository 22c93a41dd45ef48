// Draws passengers, each with a build and clothes of their own.
#pragma once

#include "view/crowd/gait.h"
#include "view/gfx/renderer.h"

typedef enum {
    LIMB_JACKET,
    LIMB_COAT,
    LIMB_ARM,
    LIMB_LEG,
    LIMB_LAP, // both legs, seated
    LIMB_HEAD,
    LIMB_SHORT_HAIR,
    LIMB_LONG_HAIR,
    LIMB_BAG,
    LIMB_PACK,
    LIMB_WHOLE, // from afar
    LIMB_COUNT,
} Limb;

// Owns its models.
typedef struct {
    Model limbs[LIMB_COUNT];
    bool is_indoors; // and so lit by a saloon's lamps
} Wardrobe;

Wardrobe wardrobe_make(bool is_indoors);
void wardrobe_free(Wardrobe *wardrobe);

// The gait is in the given frame.
void wardrobe_draw(Wardrobe *wardrobe, Renderer *renderer, const Axes *frame, const Gait *gait);
