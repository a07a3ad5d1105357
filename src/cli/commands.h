/* The commands. Each has reported whatever went wrong when it returns. */
#ifndef INLAY_CLI_COMMANDS_H
#define INLAY_CLI_COMMANDS_H

#include "cli/request.h"

enum exit_code run_generate(const struct request *request);
enum exit_code run_refute(const struct request *request);
enum exit_code run_count(const struct request *request);
enum exit_code run_check(const struct request *request);
enum exit_code run_draw(const struct request *request);
enum exit_code run_repair(const struct request *request);
enum exit_code run_tileset(const struct request *request);
enum exit_code run_import(const struct request *request);
enum exit_code run_init(const struct request *request);
enum exit_code run_compile(const struct request *request);
enum exit_code run_cover(const struct request *request);

/* The program inlay has that of studio.c, and inlay-studio that of ../studio/command.c. */
enum exit_code run_studio(const struct request *request);

#endif
