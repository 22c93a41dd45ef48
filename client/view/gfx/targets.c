#include "view/gfx/targets.h"

#include "view/gfx/program.h"

static void target_free(Target *target) {
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteTextures(1, &target->texture);
    glDeleteRenderbuffers(2, target->renderbuffers);
    *target = (Target){0};
}

// Binds the target, and says whether it is new and still needs its images.
static bool prepare(Target *target, int32_t width, int32_t height) {
    const bool fresh = target->width != width || target->height != height;
    if (fresh) {
        target_free(target);
        *target = (Target){.width = width, .height = height};
        glGenFramebuffers(1, &target->framebuffer);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, width, height);
    return fresh;
}

void target_use_shadow_map(Target *target, int32_t texels) {
    if (!prepare(target, texels, texels)) {
        return;
    }
    target->texture = program_texture(GL_LINEAR, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, texels, texels, 0, GL_DEPTH_COMPONENT,
                 GL_FLOAT, NULL);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, target->texture, 0);
    glDrawBuffers(1, &(GLenum){GL_NONE});
    glReadBuffer(GL_NONE);
}

void target_use_light_map(Target *target, int32_t texels) {
    if (!prepare(target, texels, texels)) {
        return;
    }
    target->texture = program_texture(GL_LINEAR, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, texels, texels, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->texture, 0);
}

void target_use_picture(Target *target, int32_t width, int32_t height, int32_t samples) {
    static const GLenum formats[] = {WINDOW_FORMAT, GL_DEPTH_COMPONENT24};
    static const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT};
    if (!prepare(target, width, height)) {
        return;
    }
    glGenRenderbuffers(2, target->renderbuffers);
    for (uint32_t i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, target->renderbuffers[i]);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, formats[i], width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachments[i], GL_RENDERBUFFER,
                                  target->renderbuffers[i]);
    }
}

void target_resolve(const Target *target, int32_t width, int32_t height) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, target->width, target->height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                      width == target->width ? GL_NEAREST : GL_LINEAR);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, width, height);
}
