/* The verifier on several threads. */
#include "support/scenarios.h"
#include "support/suite.h"
#include "verify/verify.h"

START_TEST(threads_find_one_wrong_cell_in_any_row_of_a_large_map)
{
    struct scenario scenario;
    struct layout layout;
    scenario_from_text(&scenario,
                       "[map]\nsize = 16000x20\n[tile a]\nedges = a\n[tile b]\nedges = b");
    ck_assert(layout_init(&layout, &scenario));
    const uint32_t right = 1, wrong[] = {BLANK, 2, scenario.face_count};
    for (uint32_t cell = 0; cell < layout.cells; cell++)
        layout.faces[cell] = right;
    ck_assert_int_eq(verify(&scenario, &layout, (struct verifying){.threads = 3}), OUTCOME_FOUND);
    for (uint32_t cell = 5000; cell < layout.cells; cell += 16001) {
        layout.faces[cell] = wrong[_i];
        ck_assert_int_eq(verify(&scenario, &layout, (struct verifying){.threads = 3}),
                         OUTCOME_NONE);
        layout.faces[cell] = right;
    }
    layout_free(&layout);
    scenario_free(&scenario);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, threads_find_one_wrong_cell_in_any_row_of_a_large_map, 0, 3);
}
