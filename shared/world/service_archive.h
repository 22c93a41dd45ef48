#pragma once

#include "base/archive.h"
#include "world/world.h"

void service_archive(Archive *archive, const World *world, Service *service);
