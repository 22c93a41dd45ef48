// A game from its beginning to its end, and the order in which its parts take in each frame.
#pragma once

#include "view/gfx/quality.h"
#include "view/play/game.h"

// How a visit to a server begins. It borrows its text.
typedef struct {
    rh_options client;
    View view;
    const char *follow;   // or NULL
    QualityLevel quality; // QUALITY_COUNT lets the window pick
} Visit;

Game *visit_begin(const Visit *visit);
void visit_end(Game *game);

void game_update(Game *game, double elapsed_s);

// Whether there is something to draw, and the camera and the panel also have their train.
bool game_is_settled(Game *game);
