#include "formats/report.h"

#include <inttypes.h>

#include "formats/json_tree.h"
#include "io/stream.h"

static const char *const VERDICTS[] = {
    [OUTCOME_FOUND] = "possible",
    [OUTCOME_NONE] = "impossible",
    [OUTCOME_UNDECIDED] = "undecided",
};

/* A rule that --set made has no line. */
static const char *rule_heading(struct arena *arena, const struct rule *rule)
{
    const struct source *source = &rule->source;
    const char *heading =
        source->file && source->line
            ? arena_format(arena, "%s:%" PRIu32 ": [%s]", source->file, source->line, rule->section)
            : arena_format(arena, "[%s]", rule->section);
    return heading ? heading : "";
}

static void write_verdict(struct stream *out, const struct conflict *conflict)
{
    const char *kept = conflict->needs_kept ? " round the part that is kept" : "";
    if (conflict->rule_count == 0)
        stream_format(out, "impossible: the tiles and pieces cannot fill the map%s\n", kept);
    else if (conflict->rule_count == 1)
        stream_format(out, "impossible: this rule cannot hold%s\n", kept);
    else
        stream_format(out, "impossible: these %" PRIu32 " rules cannot hold together%s\n",
                      conflict->rule_count, kept);
}

static void write_where(struct stream *out, const struct map *map, const struct conflict *conflict)
{
    const struct point first = conflict_first(conflict), last = conflict_last(conflict);
    if (conflict_is_everywhere(conflict, map))
        stream_text(out, "where: the whole map\n");
    else if (point_compare(first, last) == 0)
        stream_format(out, "where: cell %s\n", position_text(map, first).text);
    else
        stream_format(out, "where: cells %s to %s\n", position_text(map, first).text,
                      position_text(map, last).text);
}

static void write_conflict(struct stream *out, struct arena *arena, const struct map *map,
                           const struct conflict *conflict)
{
    write_verdict(out, conflict);
    for (uint32_t i = 0; i < conflict->rule_count; i++)
        stream_format(out, "  %s\n", rule_heading(arena, conflict->rules[i]));
    stream_format(out, "why:   %s\n", conflict->reason);
    write_where(out, map, conflict);
    stream_format(out, "proof: by %s", method_name(conflict->method));
    if (conflict->rule_count > 0)
        stream_text(out, conflict->minimal ? "; minimal: each rule listed is needed for the clash"
                                           : "; not shown minimal: fewer of the rules may clash");
    stream_char(out, '\n');
    if (conflict->needs_kept)
        stream_text(out, "The proof rests on the placements that are kept: redo a larger part.\n");
}

static void write_undecided(struct stream *out, struct arena *arena,
                            const struct decision *decision)
{
    static const char *const causes[] = {
        [STOP_NOT] = "the node limit was reached",
        [STOP_TIMEOUT] = "time ran out",
        [STOP_CANCELLED] = "the run was cancelled",
    };
    stream_format(out, "undecided: %s, with no layout found and no proof that none exists\n",
                  decision->gave_up ? decision->gave_up : causes[decision->stop_reason]);
    /* What attempts leave broken is often innocent, so only rules that were tried are named. */
    for (uint32_t i = 0; decision->has_sought_fixes && i < decision->breach_count; i++)
        stream_format(out, "  %s is in the way\n", rule_heading(arena, decision->breaches[i].rule));
}

/* Quoted for a POSIX shell. No setting has a quote of its own. */
static void write_fixes(struct stream *out, const struct decision *decision)
{
    if (decision->has_sought_fixes && decision->fix_count == 0)
        stream_text(out, "fix:   none was found\n");
    for (uint32_t i = 0; i < decision->fix_count; i++) {
        const struct fix *fix = &decision->fixes[i];
        stream_text(out, i == 0 ? "fix:  " : "or:   ");
        for (const char *const *setting = fix->settings; *setting; setting++)
            stream_format(out, " --set '%s'", *setting);
        stream_format(out, "\n       %s\n", fix->text);
    }
}

const char *report_text(struct arena *arena, const struct scenario *scenario,
                        const struct decision *decision)
{
    struct stream out = MEMORY_STREAM;
    if (decision->outcome == OUTCOME_FOUND)
        stream_text(&out, "possible: a layout exists\n");
    else if (decision->outcome == OUTCOME_NONE)
        write_conflict(&out, arena, &scenario->map, &decision->conflict);
    else
        write_undecided(&out, arena, decision);
    write_fixes(&out, decision);
    return stream_keep_text(&out, arena);
}

static json_t *rule_json(const struct rule *rule)
{
    return json_pack("{s:s, s:o, s:I}", "section", rule->section, "file",
                     tree_string(rule->source.file), "line", (json_int_t)rule->source.line);
}

static json_t *conflict_json(const struct map *map, const struct conflict *conflict)
{
    json_t *rules = json_array();
    for (uint32_t i = 0; i < conflict->rule_count; i++)
        rules = with_element(rules, rule_json(conflict->rules[i]));
    const struct box *box = &conflict->where;
    json_t *where = json_pack("{s:i, s:i, s:i, s:i}", "x", box->x, "y", box->y, "width", box->width,
                              "height", box->height);
    if (map_is_3d(map))
        where = with_member(with_member(where, "z", json_integer(conflict->storey)), "depth",
                            json_integer(conflict->storeys));
    json_t *report =
        json_pack("{s:s, s:s, s:b, s:o, s:o, s:s}", "verdict", VERDICTS[OUTCOME_NONE], "method",
                  method_name(conflict->method), "minimal", conflict->minimal, "conflict", rules,
                  "where", where, "reason", conflict->reason);
    return conflict->needs_kept ? with_member(report, "kept", json_true()) : report;
}

static json_t *open_json(const struct decision *decision)
{
    json_t *report = json_pack("{s:s, s:n, s:b, s:[], s:n}", "verdict", VERDICTS[decision->outcome],
                               "method", "minimal", false, "conflict", "where");
    if (decision->outcome == OUTCOME_FOUND)
        return report;
    json_t *broken = json_array();
    for (uint32_t i = 0; i < decision->breach_count; i++) {
        const struct breach *breach = &decision->breaches[i];
        json_t *rule = breach->rule ? rule_json(breach->rule)
                                    : json_pack("{s:n, s:n, s:n}", "section", "file", "line");
        broken =
            with_element(broken, with_member(rule, "attempts", json_integer(breach->attempts)));
    }
    report = with_member(report, "attempts", json_integer(decision->stats.attempts));
    return with_member(report, "broken", broken);
}

static json_t *fixes_json(const struct decision *decision)
{
    json_t *fixes = json_array();
    for (uint32_t i = 0; i < decision->fix_count; i++) {
        const struct fix *fix = &decision->fixes[i];
        json_t *settings = json_array();
        for (const char *const *setting = fix->settings; *setting; setting++)
            settings = with_element(settings, tree_string(*setting));
        fixes = with_element(fixes, json_pack("{s:o, s:o, s:b}", "set", settings, "text",
                                              tree_string(fix->text), "least", fix->is_least));
    }
    return fixes;
}

const char *report_json(struct arena *arena, const struct map *map, const struct decision *decision)
{
    json_t *report = decision->outcome == OUTCOME_NONE ? conflict_json(map, &decision->conflict)
                                                       : open_json(decision);
    if (decision->has_sought_fixes)
        report = with_member(report, "fixes", fixes_json(decision));
    return tree_lines(arena, report);
}
