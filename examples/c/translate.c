// Compiles every entry point of a shader, and prints the code with what the host must know.
//
//   translate examples/triangle.wgsl msl '{"msl": {"version": "3.0"}}'

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tinct.h>

// Prints diagnostics, if there are any, and frees them.
static void report(TinctDiagnostics *diagnostics, const char *path) {
    if (diagnostics) {
        char *text = tinct_diagnostics_text(diagnostics, path);
        fputs(text, stderr);
        tinct_string_free(text);
        tinct_diagnostics_free(diagnostics);
    }
}

static char *read_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return NULL;
    }
    long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    char *bytes = length < 0 ? NULL : malloc((size_t)length + 1);
    rewind(file);
    if (bytes && (*size = fread(bytes, 1, (size_t)length, file)) != (size_t)length) {
        free(bytes);
        bytes = NULL;
    }
    fclose(file);
    return bytes;
}

static void print(const TinctOutput *output) {
    char *json = tinct_output_json(output);
    printf("// %s\n", json);
    tinct_string_free(json);

    size_t count;
    if (tinct_output_words(output, &count)) {
        printf("%zu words for %s\n", count, tinct_output_entry_point(output));
    } else {
        puts(tinct_output_text(output, NULL));
    }
}

static bool translate(const char *path, const char *target, const TinctOptions *options) {
    size_t size;
    char *bytes = read_file(path, &size);
    if (!bytes) {
        perror(path);
        return false;
    }
    TinctDiagnostics *error;
    TinctProgram *program = tinct_program_from_bytes(bytes, size, options, &error);
    free(bytes);
    report(tinct_program_warnings(program), path);

    const char *name;
    for (size_t i = 0; !error && (name = tinct_program_entry_point(program, i, NULL)); i++) {
        TinctOutput *output = tinct_program_compile(program, target, name, options, &error);
        if (output) {
            print(output);
        }
        tinct_output_free(output);
    }
    tinct_program_free(program);

    bool succeeded = !error;
    report(error, path);
    return succeeded;
}

int main(int argc, char **argv) {
    if (argc != 3 && argc != 4) {
        fputs("usage: translate FILE TARGET [OPTIONS]\n", stderr);
        return 2;
    }
    const char *json = argc == 4 ? argv[3] : "{}";
    TinctDiagnostics *error;
    TinctOptions *options = tinct_options_from_json(json, strlen(json), &error);
    report(error, NULL);

    bool succeeded = options && translate(argv[1], argv[2], options);
    tinct_options_free(options);
    return succeeded ? 0 : 1;
}
