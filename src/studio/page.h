/* The files of page/, which scripts/embed turns into C. */
#ifndef INLAY_STUDIO_PAGE_H
#define INLAY_STUDIO_PAGE_H

#include <stddef.h>

struct page_file {
    const char *name;
    unsigned char *bytes; /* never changed: libmicrohttpd asks for no const */
    size_t size;
};

/* The name after the last is NULL. */
extern const struct page_file PAGE_FILES[];

#endif
