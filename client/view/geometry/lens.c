#include "view/geometry/lens.h"

#include <cglm/cglm.h>

Lens lens_make(Axes eye, Vec2 size, double field_deg, double near_m, double far_m) {
    const double field_rad = field_deg * RAD_PER_DEG;
    Lens lens = {
        .eye = eye, .size = size, .zoom = size.y / 2 / tan(field_rad / 2), .near_m = near_m};
    mat4 look;
    mat4 perspective;
    glm_look(GLM_VEC3_ZERO,
             (vec3){(float)eye.forward.x, (float)eye.forward.y, (float)eye.forward.z},
             (vec3){(float)eye.up.x, (float)eye.up.y, (float)eye.up.z}, look);
    glm_perspective((float)field_rad, (float)(size.x / size.y), (float)near_m, (float)far_m,
                    perspective);
    glm_mat4_mul(perspective, look, lens.matrix);
    glm_frustum_planes(lens.matrix, lens.planes);
    return lens;
}

bool lens_sees(const Lens *lens, Vec3 centre, double radius_m) {
    const Vec3 offset = vec3_from_to(lens->eye.origin, centre);
    for (uint32_t i = 0; i < COUNT_OF(lens->planes); i++) {
        const float *plane = lens->planes[i];
        if (vec3_dot(offset, (Vec3){plane[0], plane[1], plane[2]}) + plane[3] < -radius_m) {
            return false;
        }
    }
    return true;
}

bool lens_project(const Lens *lens, Vec3 point, Vec3 *spot) {
    const Vec3 offset = vec3_from_to(lens->eye.origin, point);
    const double ahead_m = vec3_dot(offset, lens->eye.forward);
    if (ahead_m < lens->near_m) {
        return false;
    }
    const Vec3 depth_row = {lens->matrix[0][2], lens->matrix[1][2], lens->matrix[2][2]};
    *spot = (Vec3){lens->size.x / 2 - vec3_dot(offset, lens->eye.left) * lens->zoom / ahead_m,
                   lens->size.y / 2 - vec3_dot(offset, lens->eye.up) * lens->zoom / ahead_m,
                   (vec3_dot(offset, depth_row) + lens->matrix[3][2]) / ahead_m};
    return true;
}
