#include "view/native/screenshot.h"

#include "view/platform/gl.h"

#include <errno.h>
#include <stb_image_write.h>

static void write_to_file(void *file, void *bytes, int size) {
    fwrite(bytes, 1, (size_t)size, file);
}

bool screenshot_save(const Screen *screen, const char *path, Error *error) {
    FILE *file = fopen(path, "wb");
    if (file == NULL) {
        return FAIL(error, "bad_file", "cannot write %s: %s", path, strerror(errno));
    }
    uint8_t *pixels = NEW(uint8_t, (size_t)screen->width_px * (size_t)screen->height_px * 3);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, screen->width_px, screen->height_px, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    stbi_flip_vertically_on_write(1);
    const bool written = stbi_write_png_to_func(write_to_file, file, screen->width_px,
                                                screen->height_px, 3, pixels, 0) &&
                         !ferror(file);
    free(pixels);
    return (fclose(file) == 0 && written) ||
           FAIL(error, "bad_file", "cannot write %s: %s", path, strerror(errno));
}
