#include "render/drawing.h"

struct drawing drawing_for(const struct scenario *scenario, const struct drawing *drawing)
{
    return (struct drawing){drawing->tile_width ? drawing->tile_width : scenario->tile_width,
                            drawing->tile_height ? drawing->tile_height : scenario->tile_height,
                            drawing->scale ? drawing->scale : 1, drawing->clock, drawing->threads};
}

bool drawing_goes_on(struct clock *clock, uint32_t y, uint32_t height, struct messages *messages)
{
    clock_progress(clock, "drawing", (double)y / height);
    return clock_allows(clock, messages);
}
