// The C API as a C++ program sees it, through the shared library. `.ci/c` runs it under valgrind.

#include <tinct.h>

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#define CHECK(condition) check(condition, #condition, __LINE__)

namespace {

void check(bool condition, const char *text, int line) {
    if (!condition) {
        std::fprintf(stderr, "api.cpp:%d: %s\n", line, text);
        std::exit(1);
    }
}

struct Free {
    void operator()(TinctOptions *it) const { tinct_options_free(it); }
    void operator()(TinctProgram *it) const { tinct_program_free(it); }
    void operator()(TinctOutput *it) const { tinct_output_free(it); }
    void operator()(TinctDiagnostics *it) const { tinct_diagnostics_free(it); }
};

template <class T> std::unique_ptr<T, Free> own(T *handle) {
    return std::unique_ptr<T, Free>(handle);
}

std::string take(char *string) {
    CHECK(string != nullptr);
    std::string text = string;
    tinct_string_free(string);
    return text;
}

bool has(const std::string &text, const char *part) { return text.find(part) != std::string::npos; }

const std::string SHADER = R"(
    override scale = 2u;
    @group(0) @binding(0) var<storage, read_write> data: array<u32>;
    @compute @workgroup_size(8) fn main(@builtin(global_invocation_id) id: vec3u) {
        data[id.x] *= scale;
    }
    @fragment fn paint() -> @location(0) vec4f { return vec4f(1); })";

TinctDiagnostics *error;

bool fails(const void *result, TinctCause cause, const char *words) {
    auto owned = own(error);
    return !result && error && tinct_diagnostics_cause(error) == cause &&
           has(take(tinct_diagnostics_text(error, "a.wgsl")), words);
}

TinctProgram *from_wgsl(const std::string &source, const TinctOptions *options = nullptr) {
    return tinct_program_from_wgsl(source.data(), source.size(), options, &error);
}

TinctOptions *parse(const std::string &json) {
    return tinct_options_from_json(json.data(), json.size(), &error);
}

std::string text_of(const TinctProgram *program, const char *target, const char *entry_point,
                    const TinctOptions *options = nullptr) {
    auto output = own(tinct_program_compile(program, target, entry_point, options, nullptr));
    size_t length;
    const char *text = tinct_output_text(output.get(), &length);
    CHECK(text && text[length] == '\0');
    return {text, length};
}

void lists_entry_points() {
    auto program = own(from_wgsl(SHADER));
    CHECK(program && !error && !tinct_program_warnings(program.get()));
    TinctStage stage;
    CHECK(std::string(tinct_program_entry_point(program.get(), 0, &stage)) == "main");
    CHECK(stage == TINCT_STAGE_COMPUTE);
    CHECK(std::string(tinct_program_entry_point(program.get(), 1, &stage)) == "paint");
    CHECK(stage == TINCT_STAGE_FRAGMENT);
    CHECK(!tinct_program_entry_point(program.get(), 2, &stage));
}

void compiles_with_options() {
    auto program = own(from_wgsl(SHADER));
    auto options = own(parse("\xef\xbb\xbf{\"overrides\": {\"scale\": 77}}\r\n"));
    for (const char *target : {"hlsl", "hlsl-fxc", "msl", "glsl", "wgsl"}) {
        CHECK(has(text_of(program.get(), target, "main", options.get()), "77u"));
    }
    CHECK(has(text_of(program.get(), "wgsl", nullptr), "fn paint"));
    CHECK(!has(text_of(program.get(), "wgsl", "main"), "fn paint"));

    auto output = own(tinct_program_compile(program.get(), "msl", "main", nullptr, &error));
    program.reset();
    CHECK(std::string(tinct_output_entry_point(output.get())) == "main_1");
    CHECK(has(take(tinct_output_json(output.get())), R"("workgroupSize":[8,1,1])"));
    size_t count = 1;
    CHECK(!tinct_output_words(output.get(), &count) && count == 0);
}

void reads_spirv_and_files() {
    auto program = own(from_wgsl(SHADER));
    auto output = own(tinct_program_compile(program.get(), "spirv", "main", nullptr, &error));
    size_t count;
    const uint32_t *words = tinct_output_words(output.get(), &count);
    CHECK(words[0] == 0x07230203 && !tinct_output_text(output.get(), nullptr));
    auto read = own(tinct_program_from_spirv(words, count, nullptr, &error));
    CHECK(has(text_of(read.get(), "wgsl", nullptr), "@workgroup_size(8)"));
    CHECK(!!own(tinct_program_from_bytes(words, count * 4, nullptr, &error)));
    CHECK(fails(tinct_program_from_spirv(words, 3, nullptr, &error), TINCT_CAUSE_SHADER, "error"));

    const std::u16string saved = u"\ufeff@fragment\r\nfn \u03c0() {}\r\n";
    read = own(tinct_program_from_bytes(saved.data(), saved.size() * 2, nullptr, &error));
    CHECK(std::string(tinct_program_entry_point(read.get(), 0, nullptr)) == "\xcf\x80");
}

void transforms_reflects_and_formats() {
    auto program = own(from_wgsl(SHADER));
    auto options = own(parse(R"({"transforms": ["robustness"], "overrides": {"scale": 77},
        "bindings": [{"from": {"group": 0, "binding": 0}, "to": {"group": 3, "binding": 1}}]})"));
    char *report;
    auto safe = own(tinct_program_transform(program.get(), options.get(), &report, &error));
    CHECK(has(take(report), R"("applied":["robustness",)"));
    std::string text = text_of(safe.get(), "wgsl", nullptr);
    CHECK(has(text, "arrayLength") && has(text, "77u") && has(text, "@group(3) @binding(1)"));
    CHECK(has(take(tinct_program_reflect(program.get(), options.get(), &error)), R"("group":3)"));
    CHECK(take(tinct_format("const a=1;", 10, 0, &error)) == "const a = 1;\n");
}

void reports_faults_of_the_shader() {
    CHECK(!from_wgsl("/*\xf0\x9f\x8e\xa8*/ const a: u32 = 1.5;"));
    CHECK(has(take(tinct_diagnostics_json(error, "a", false)), R"({"line":1,"column":22})"));
    CHECK(has(take(tinct_diagnostics_json(error, "\xff", true)), R"("column":23,"offset":22})"));
    CHECK(fails(nullptr, TINCT_CAUSE_SHADER, "a.wgsl:1:22"));
    CHECK(fails(from_wgsl({"// \0\nconst \0", 12}), TINCT_CAUSE_SHADER, "invalid-character"));

    auto options = own(parse(R"({"features": {"extensions": []}})"));
    CHECK(fails(from_wgsl("enable f16;", options.get()), TINCT_CAUSE_SHADER, "f16"));
    auto program = own(from_wgsl("diagnostic(off, unknown);" + SHADER));
    CHECK(fails(tinct_program_compile(program.get(), "msl", nullptr, nullptr, &error),
                TINCT_CAUSE_SHADER, "several entry points"));
    auto warnings = own(tinct_program_warnings(program.get()));
    program.reset();
    CHECK(has(take(tinct_diagnostics_text(warnings.get(), nullptr)), "warning"));
}

void refuses_bad_arguments() {
    auto refused = [](const void *result, const char *words) {
        return fails(result, TINCT_CAUSE_ARGUMENT, words);
    };
    auto program = own(from_wgsl(SHADER));
    auto compile = [&](const char *target, const char *entry_point) {
        return tinct_program_compile(program.get(), target, entry_point, nullptr, &error);
    };
    CHECK(refused(from_wgsl("// \xff"), "`source` is not UTF-8, from byte 3"));
    CHECK(refused(tinct_program_from_wgsl(nullptr, 0, nullptr, &error), "`source` is null"));
    CHECK(refused(tinct_program_from_wgsl("", SIZE_MAX, nullptr, &error), "cannot be"));
    CHECK(refused(tinct_program_from_spirv(nullptr, 9, nullptr, &error), "`words` is null"));
    CHECK(refused(tinct_program_from_bytes(nullptr, 9, nullptr, &error), "`bytes` is null"));
    CHECK(refused(parse(R"({"fast": true})"), "unknown field `fast`"));
    CHECK(refused(compile("metal", "main"), "there is no target `metal`"));
    CHECK(refused(compile(nullptr, "main"), "`target` is null"));
    CHECK(refused(compile("msl", "\xff"), "`entry_point` is not UTF-8"));

    program.reset();
    char unset;
    char *report = &unset;
    CHECK(refused(compile("msl", "main"), "`program` is null"));
    CHECK(refused(tinct_program_reflect(nullptr, nullptr, &error), "`program` is null"));
    CHECK(refused(tinct_program_transform(nullptr, nullptr, &report, &error), "null") && !report);
    CHECK(!tinct_program_entry_point(nullptr, 0, nullptr) && !tinct_program_warnings(nullptr));
    CHECK(!tinct_output_json(nullptr) && !tinct_output_entry_point(nullptr));
    CHECK(!tinct_diagnostics_text(nullptr, nullptr) && !tinct_diagnostics_json(nullptr, "", true));
    tinct_string_free(nullptr);
    tinct_program_free(nullptr);
}

void shares_handles_between_threads() {
    auto program = own(from_wgsl(SHADER));
    auto options = own(parse(R"({"glsl": {"version": "450"}})"));
    std::vector<std::string> texts(4);
    std::vector<std::thread> threads;
    for (std::string &text : texts) {
        threads.emplace_back([&] {
            const char *name = tinct_program_entry_point(program.get(), 1, nullptr);
            text = text_of(program.get(), "glsl", name, options.get());
        });
    }
    for (std::thread &thread : threads) {
        thread.join();
    }
    CHECK(has(texts[0], "#version 450") && texts == std::vector<std::string>(4, texts[0]));
}

} // namespace

int main(int argc, char **argv) {
    CHECK(argc == 2 && std::string(tinct_version()) == argv[1]);
    lists_entry_points();
    compiles_with_options();
    reads_spirv_and_files();
    transforms_reflects_and_formats();
    reports_faults_of_the_shader();
    refuses_bad_arguments();
    shares_handles_between_threads();
}
