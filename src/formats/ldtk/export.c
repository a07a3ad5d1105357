#include "formats/ldtk/export.h"

#include <string.h>

#include "formats/ldtk/ldtk.h"

/* Whole numbers and decimals mix to decimals, and anything else to text. */
static void add_field(struct entity_kind *kind, const char *name, enum value_type type)
{
    struct field *field = kind->fields;
    while (field < kind->fields + kind->field_count && field->name != name)
        field++;
    if (field == kind->fields + kind->field_count)
        kind->fields[kind->field_count++] = (struct field){name, type};
    else if (field->type != type)
        field->type = MAX(field->type, type) == VALUE_DECIMAL ? VALUE_DECIMAL : VALUE_TEXT;
}

static void list_fields(struct ldtk_export *ldtk, uint32_t part, struct arena *arena)
{
    static const char *const poses[] = {"_turn", "_flip"};
    const struct art_rules *art = ldtk->scenario->art;
    const uint32_t pose_count = ldtk->scenario->parts[part].is_piece ? COUNT_OF(poses) : 0;
    struct entity_kind *kind = &ldtk->kinds[part];
    size_t room = pose_count;
    for (uint32_t p = 0; p < art->property_count; p++)
        room += selector_has(&art->properties[p].of, part);
    if (!(kind->fields = ARENA_NEW(arena, struct field, room)))
        return;
    for (uint32_t f = 0; f < pose_count; f++)
        add_field(kind, poses[f] + 1, f ? VALUE_BOOLEAN : VALUE_WHOLE);
    for (uint32_t p = 0; p < art->property_count; p++) {
        const struct property_rule *rule = &art->properties[p];
        if (!selector_has(&rule->of, part))
            continue;
        for (uint32_t v = 0; v < MAX(rule->lottery.count, 1); v++)
            add_field(kind, rule->name, rule->lottery.count ? rule->values[v].type : VALUE_WHOLE);
        for (uint32_t f = 0; f < pose_count; f++)
            if (strcmp(rule->name, poses[f] + 1) == 0)
                kind->fields[f].name = poses[f];
    }
    kind->uid = ldtk->next_uid;
    ldtk->next_uid += 1 + kind->field_count;
}

static const struct plane *own_plane(const struct ldtk_export *ldtk, uint32_t layer)
{
    const struct plane *plane = ldtk->artwork.planes;
    while (!plane->is_own || plane->layer->layer != layer)
        plane++;
    return plane;
}

/* An entity can show one rectangle of a tile set, and cannot flip it. */
static struct ldtk_sprite icon_of(struct ldtk_export *ldtk, const struct game_thing *thing,
                                  const struct plane *plane)
{
    const struct map *map = &ldtk->scenario->map;
    const struct box box = thing->box;
    const struct face *face = &ldtk->scenario->faces[thing->face];
    struct ldtk_sprite icon = ldtk->sheets.sprites[plane->sprites[thing->cell]];
    if (box.x < 0 || box.y < 0 || box.x + box.width > map->width ||
        box.y + box.height > map->height ||
        (ldtk->scenario->parts[thing->part].is_piece &&
         ldtk->scenario->orientations[face->orientation].face_count !=
             (uint32_t)(box.width * box.height)))
        return (struct ldtk_sprite){0};
    for (int32_t at = 0; at < box.width * box.height; at++) {
        const int32_t x = at % box.width, y = at / box.width;
        const struct ldtk_sprite wanted = {
            {0, 0, 1, 1}, icon.column + x, icon.row + y, icon.sheet, 0};
        if (memcmp(&ldtk->sheets.sprites[plane->sprites[map_cell(map, box.x + x, box.y + y)]],
                   &wanted, sizeof wanted) != 0)
            return (struct ldtk_sprite){0};
    }
    for (int32_t at = 0; at < box.width * box.height; at++)
        bitset_add(ldtk->in_icon,
                   (size_t)thing->layer * ldtk->layout->cells +
                       map_cell(map, box.x + at % box.width, box.y + at / box.width));
    icon.cells = (struct box){0, 0, box.width, box.height};
    return icon;
}

/* An area is a thing of no part, on a hidden layer of its own. */
static bool add_areas(struct ldtk_export *ldtk, struct layout_job *job)
{
    struct property *properties = ARENA_NEW(&job->arena, struct property, 2 * job->areas.count);
    struct field *fields = ARENA_NEW(&job->arena, struct field, 2);
    if (job->arena.failed)
        return messages_no_memory(job->writing->messages);
    fields[0] = (struct field){"name", VALUE_TEXT};
    fields[1] = (struct field){"cells", VALUE_WHOLE};
    ldtk->kinds[BLANK] = (struct entity_kind){fields, 2, .uid = ldtk->next_uid};
    ldtk->next_uid += 1 + ldtk->kinds[BLANK].field_count;
    for (size_t a = 0; a < job->areas.count; a++, properties += 2) {
        const struct listed_area *area = &job->areas.at[a];
        properties[0] = (struct property){fields[0].name, {VALUE_TEXT, .text = area->name}};
        properties[1] =
            (struct property){fields[1].name, {VALUE_WHOLE, .number = (int32_t)area->cells}};
        ldtk->things[ldtk->thing_count++] = (struct game_thing){
            BLANK, NO_LAYER, .box = area->box, .properties = properties, .property_count = 2};
    }
    return true;
}

static bool list_things(struct ldtk_export *ldtk, struct layout_job *job)
{
    const struct scenario *scenario = ldtk->scenario;
    struct messages *messages = job->writing->messages;
    if (!list_game_things(job) || !list_areas(job))
        return false;
    const struct game_things things = job->things;
    size_t room = job->areas.count;
    for (struct placed_piece piece = {0}; next_piece(ldtk->layout, scenario, &piece);)
        room++;
    ldtk->things = ARENA_NEW(&job->arena, struct game_thing, room + things.count);
    ldtk->icons = ARENA_NEW(&job->arena, struct ldtk_sprite, room + things.count);
    ldtk->in_icon = ARENA_NEW(&job->arena, uint64_t,
                              bitset_words((size_t)ldtk->layout->cells * scenario->layer_count));
    if (job->arena.failed)
        return messages_no_memory(messages);
    bool has_warned = false;
    for (uint32_t t = 0; t < things.count; t++) {
        const struct game_thing *thing = &things.at[t];
        const struct plane *plane = own_plane(ldtk, thing->layer);
        struct ldtk_sprite *icon = &ldtk->icons[ldtk->thing_count];
        ldtk->things[ldtk->thing_count++] = *thing;
        if (!plane->layer->has_objects)
            continue;
        *icon = icon_of(ldtk, thing, plane);
        if (!ldtk->kinds[thing->part].icon.cells.width)
            ldtk->kinds[thing->part].icon = *icon;
        if (!has_warned && !icon->cells.width && scenario->faces[thing->face].piece == BLANK &&
            ldtk->sheets.sprites[plane->sprites[thing->cell]].cells.width) {
            messages_warning(messages, FILE_SOURCE(job->path),
                             "an entity cannot show flipped or overhanging art, such as that of "
                             "'%s', so it is put on a tile layer",
                             scenario->parts[thing->part].name);
            has_warned = true;
        }
    }
    for (struct placed_piece piece = {0}; next_piece(ldtk->layout, scenario, &piece);) {
        const uint32_t part = (uint32_t)(piece.part - scenario->parts);
        if (!selector_has(&scenario->art->things, part))
            ldtk->things[ldtk->thing_count++] = (struct game_thing){
                part, piece.part->layer, piece.orientation->first_face,
                .box = {piece.x, piece.y, piece.orientation->width, piece.orientation->height}};
    }
    return !job->has_areas || add_areas(ldtk, job);
}

static bool has_entities(const struct ldtk_export *ldtk, uint32_t layer)
{
    for (uint32_t part = 1; part < ldtk->scenario->part_count; part++)
        if (ldtk->kinds[part].fields && ldtk->scenario->parts[part].layer == layer)
            return true;
    return false;
}

static void add_layer(struct ldtk_export *ldtk, struct arena *arena, struct exported_layer layer,
                      const char *ending)
{
    layer.identifier = ldtk_identifier(arena, &ldtk->identifiers.layers,
                                       arena_format(arena, "%s%s", layer.plane->name, ending));
    ldtk->layers[ldtk->layer_count++] = layer;
}

static bool list_layers(struct ldtk_export *ldtk, struct arena *arena)
{
    static const struct drawing_layer hidden = {.layer = NO_LAYER};
    static const struct plane areas = {"areas", &hidden, .opacity = FULL_OPACITY};
    const struct artwork *artwork = &ldtk->artwork;
    bool *uses = ARENA_NEW(arena, bool, ldtk->sheets.count);
    ldtk->layers = ARENA_NEW(arena, struct exported_layer,
                             (size_t)artwork->plane_count * (ldtk->sheets.count + 2) + 1);
    if (arena->failed)
        return false;
    for (uint32_t layer = 0; layer < ldtk->scenario->layer_count; layer++)
        ldtk->layers[ldtk->layer_count++] = (struct exported_layer){
            INT_GRID, ldtk->identifiers.layers.at[layer].text, .plane = own_plane(ldtk, layer)};
    for (const struct plane *plane = artwork->planes;
         plane < artwork->planes + artwork->plane_count; plane++) {
        memset(uses, 0, ldtk->sheets.count * sizeof *uses);
        for (uint32_t cell = 0; cell < ldtk->layout->cells; cell++)
            if (sprite_at(ldtk, plane, cell))
                uses[sprite_at(ldtk, plane, cell)->sheet] = true;
        for (uint32_t sheet = 0; sheet < ldtk->sheets.count; sheet++)
            if (uses[sheet])
                add_layer(ldtk, arena, (struct exported_layer){TILES, NULL, plane, sheet},
                          plane->is_own ? "_art" : "");
        if (plane->is_own && has_entities(ldtk, plane->layer->layer))
            add_layer(ldtk, arena, (struct exported_layer){ENTITIES, .plane = plane}, "_things");
    }
    if (ldtk->kinds[BLANK].fields)
        add_layer(ldtk, arena, (struct exported_layer){ENTITIES, .plane = &areas}, "");
    ldtk->next_uid += ldtk->layer_count;
    return !arena->failed;
}

bool prepare_ldtk(struct layout_job *job)
{
    const struct scenario *scenario = job->scenario;
    struct messages *messages = job->writing->messages;
    struct arena *arena = &job->arena;
    struct ldtk_export *ldtk = job->ldtk = ARENA_NEW(arena, struct ldtk_export, 1);
    uint32_t *values = ARENA_NEW(arena, uint32_t, scenario->art->sprite_count);
    struct entity_kind *kinds = ARENA_NEW(arena, struct entity_kind, scenario->part_count);
    if (job->layout.layer_count != scenario->layer_count)
        return messages_error(
            messages, NO_SOURCE,
            "cannot write %s: a project holds every layer, so its name takes no {layer}",
            job->path);
    if (arena->failed)
        return messages_no_memory(messages);
    *ldtk = (struct ldtk_export){scenario, &job->layout, .kinds = kinds};
    if (!outputs_check(job->writing->outputs, job->path, messages) ||
        !artwork_of(scenario, &job->layout, arena, job->writing->drawing.clock, messages,
                    &ldtk->artwork) ||
        !ldtk_sheets_init(&ldtk->sheets, job))
        return false;
    if (!check_pixel_side(job, (int64_t)MAX(scenario->map.width, scenario->map.height) *
                                   ldtk->sheets.grid))
        return false;
    ldtk->next_uid = sheet_uid(ldtk->sheets.count);
    for (uint32_t part = 1; part < scenario->part_count; part++)
        if (scenario->parts[part].is_piece || selector_has(&scenario->art->things, part))
            list_fields(ldtk, part, arena);
    if (!list_things(ldtk, job))
        return false;
    if (!ldtk_identifiers_init(&ldtk->identifiers, scenario, arena) || !list_layers(ldtk, arena))
        return messages_no_memory(messages);
    for (uint32_t face = 1; face < scenario->face_count; face++)
        values[face] = (uint32_t)scenario->faces[face].index + ldtk->identifiers.first_value;
    return spell_numbers(job, values);
}
