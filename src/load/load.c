#include "load/load.h"

#include "load/labels.h"
#include "load/map/regions.h"
#include "load/steps.h"

static void keep_lists(struct loader *loader)
{
    struct scenario *scenario = loader->scenario;
    scenario->files = KEEP_LIST(loader, loader->files);
    scenario->file_count = (uint32_t)loader->files.count;
    scenario->orientations = KEEP_LIST(loader, loader->orientations);
    scenario->orientation_count = (uint32_t)loader->orientations.count;
    scenario->faces = KEEP_LIST(loader, loader->faces);
    scenario->face_count = (uint32_t)loader->faces.count;
}

static void load_all(struct loader *loader, void *unused)
{
    (void)unused;
    const char *path = loader->request->path;
    loader->scenario->path = keep_text(loader, path ? path : "rules");
    load_sections(loader);
    apply_settings(loader);
    for (size_t i = 0; i < loader->sections.count; i++)
        section_settle(loader, loader->sections.at[i]);
    start_labels(loader);
    clock_progress(loader->work.clock, "loading the map and its regions", -1);
    load_map(loader);
    clock_progress(loader->work.clock, "loading the tiles and their art", -1);
    load_atlases(loader);
    load_parts(loader);
    settle_tile_size(loader);
    load_edges(loader);
    find_images(loader);
    assign_indices(loader);
    clock_progress(loader->work.clock, "loading the rules", -1);
    load_area_classes(loader);
    load_moves(loader);
    load_locks(loader);
    struct art_loader *art = load_variants_and_layers(loader);
    load_rules(loader);
    load_weights(loader);
    load_art_rules(art);
    assign_glyphs(loader); /* after the rules, which cannot use them */
    keep_lists(loader);
}

bool load_scenario(const struct load_request *request, struct scenario *scenario,
                   struct messages *messages)
{
    *scenario = (struct scenario){0};
    struct loader loader = {.request = request,
                            .scenario = scenario,
                            .arena = &scenario->arena,
                            .messages = messages,
                            .file_numbers.keeps_case = true,
                            .image_numbers.keeps_case = true,
                            .included.keeps_case = true,
                            .glyphs.keeps_case = true};
    if (loader_run(&loader, load_all, NULL))
        return true;
    scenario_free(scenario);
    return false;
}

struct area_request {
    const char *list;
    struct area *area;
};

static void load_listed_area(struct loader *loader, void *data)
{
    static const struct key key = {.name = "regions"};
    const struct area_request *request = data;
    for (uint32_t i = 0; i < loader->scenario->region_count; i++)
        names_add(loader, &loader->regions, loader->scenario->regions[i].name, i);
    struct entry entry = {.key = &key};
    entry_add_line(loader, &entry, request->list, NO_SOURCE);
    *request->area = read_area(loader, &entry);
}

bool load_area(const struct scenario *scenario, const char *list, struct arena *arena,
               struct area *area, struct messages *messages)
{
    struct scenario copy = *scenario;
    struct loader loader = {.scenario = &copy, .arena = arena, .messages = messages};
    return loader_run(&loader, load_listed_area, &(struct area_request){list, area});
}
