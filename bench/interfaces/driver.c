// driver TASK PASSES FILE...: prints each shader's best time, in nanoseconds.

#define _POSIX_C_SOURCE 200809L

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <tinct.h>

typedef struct {
    char *source;
    size_t length;
    double best;
} Shader;

static void require(bool condition, const char *complaint) {
    if (!condition) {
        fprintf(stderr, "error: %s\n", complaint);
        exit(1);
    }
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static Shader load(const char *path) {
    Shader shader = {.best = 1e18};
    size_t capacity = 0;
    FILE *file = fopen(path, "rb");
    require(file, "a shader is missing");
    shader.length = (size_t)getdelim(&shader.source, &capacity, '\0', file);
    fclose(file);
    return shader;
}

static void work(const Shader *shader, const char *target) {
    TinctProgram *program = tinct_program_from_wgsl(shader->source, shader->length, NULL, NULL);
    require(program, "a shader is rejected");
    const char *name;
    for (size_t i = 0; target && (name = tinct_program_entry_point(program, i, NULL)); i++) {
        TinctOutput *output = tinct_program_compile(program, target, name, NULL, NULL);
        require(output, "an entry point is rejected");
        tinct_output_free(output);
    }
    tinct_program_free(program);
}

int main(int argc, char **argv) {
    require(argc > 3, "usage: driver TASK PASSES FILE...");
    const char *target = strcmp(argv[1], "check") == 0 ? NULL : argv[1];
    int count = argc - 3;
    Shader *shaders = calloc((size_t)count, sizeof *shaders);
    require(shaders, "out of memory");
    for (int i = 0; i < count; i++) {
        shaders[i] = load(argv[3 + i]);
    }
    for (int passes = atoi(argv[2]); passes > 0; passes--) {
        for (Shader *shader = shaders; shader < shaders + count; shader++) {
            double start = now();
            work(shader, target);
            double time = now() - start;
            shader->best = time < shader->best ? time : shader->best;
        }
    }
    for (int i = 0; i < count; i++) {
        printf("%.0f\n", shaders[i].best);
        free(shaders[i].source);
    }
    free(shaders);
    return 0;
}
