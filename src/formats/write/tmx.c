/* Writes a Tiled map as XML. */
#include "formats/tiled/markup.h"
#include "formats/write/tiled_export.h"

static void write_object(void *markup, const struct node *object)
{
    markup_element(markup, "object", object);
}

static void write_bulk(struct markup *markup, const struct node *node)
{
    if (node->kind == NODE_OBJECTS) {
        feed_objects(markup->data, node->feed, write_object, markup);
        return;
    }
    stream_text(markup->stream, "  <data encoding=\"csv\">\n");
    const struct layout_job job = job_for_grid(markup->data, node);
    write_grid(&job, node->cells, "", true);
    stream_text(markup->stream, "</data>\n");
}

void write_tmx(const struct layout_job *job)
{
    markup_file(&(struct markup){job->stream, write_bulk, .data = job}, "map", job->tiled->tree,
                job->path, job->writing->messages);
}
