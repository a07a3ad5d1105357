/* The server, and all that it refuses. It serves the page's own files, and the calls of call.c. */
#include <arpa/inet.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

#include "studio/call.h"
#include "studio/page.h"

enum { TOKEN_BYTES = 16, MOST_BODY_BYTES = 4 << 20, MOST_CONNECTIONS = 64, IDLE_SECONDS = 20 };

struct studio {
    struct workshop workshop;
    struct MHD_Daemon *daemon;
    unsigned port;
    char prefix[2 * TOKEN_BYTES + 3]; /* "/TOKEN/" */
    char link[2 * TOKEN_BYTES + 32];
};

struct body {
    size_t size, received;
    char bytes[];
};

/* Answers */

static enum MHD_Result send_response(struct MHD_Connection *connection, unsigned status,
                                     const char *type, struct MHD_Response *response)
{
    const char *const headers[][2] = {{"Content-Type", type},
                                      {"Content-Security-Policy",
                                       "default-src 'none'; script-src 'self'; style-src 'self'; "
                                       "img-src 'self'; connect-src 'self'; base-uri 'none'; "
                                       "form-action 'none'; frame-ancestors 'none'"},
                                      {"X-Content-Type-Options", "nosniff"},
                                      {"Referrer-Policy", "no-referrer"},
                                      {"Cache-Control", "no-store"}};
    if (!response)
        return MHD_NO;
    bool is_well = true;
    for (size_t i = 0; i < sizeof headers / sizeof *headers; i++)
        is_well = is_well && MHD_add_response_header(response, headers[i][0], headers[i][1]);
    is_well = is_well && MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return is_well ? MHD_YES : MHD_NO;
}

/* It repeats nothing of the request. */
static enum MHD_Result refuse(struct MHD_Connection *connection, unsigned status)
{
    char text[128];
    snprintf(text, sizeof text, "%s\n",
             status == MHD_HTTP_FORBIDDEN ? "Open the link that 'inlay studio' has printed."
                                          : MHD_get_reason_phrase_for(status));
    return send_response(
        connection, status, "text/plain",
        MHD_create_response_from_buffer(strlen(text), text, MHD_RESPMEM_MUST_COPY));
}

static enum MHD_Result send_file(struct MHD_Connection *connection, const char *name)
{
    static const char *const TYPES[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".svg", "image/svg+xml"}};
    const struct page_file *file = PAGE_FILES;
    while (file->name && strcmp(file->name, *name ? name : "index.html") != 0)
        file++;
    for (size_t i = 0; file->name && i < sizeof TYPES / sizeof *TYPES; i++)
        if (strcmp(strrchr(file->name, '.'), TYPES[i][0]) == 0)
            return send_response(
                connection, MHD_HTTP_OK, TYPES[i][1],
                MHD_create_response_from_buffer(file->size, file->bytes, MHD_RESPMEM_PERSISTENT));
    return refuse(connection, MHD_HTTP_NOT_FOUND);
}

static enum MHD_Result send_work(struct studio *studio, struct MHD_Connection *connection,
                                 const char *name, const struct body *body)
{
    const int socket =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    json_t *request = json_loadb(body->bytes, body->received, 0, NULL);
    char *bytes;
    size_t size;
    const enum answer answer = call_run(&studio->workshop, socket, name, request, &bytes, &size);
    json_decref(request);
    if (answer != ANSWERED)
        return refuse(connection, answer);
    struct MHD_Response *response =
        MHD_create_response_from_buffer(size, bytes, MHD_RESPMEM_MUST_FREE);
    if (!response)
        free(bytes);
    return send_response(connection, MHD_HTTP_OK, "application/octet-stream", response);
}

/* Guards */

static const char *header(struct MHD_Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

/* Another name that leads here belongs to another site. Browsers leave out port 80. */
static bool is_own_name(const struct studio *studio, const char *scheme, const char *given)
{
    static const char *const HOSTS[] = {"127.0.0.1", "localhost"};
    for (size_t i = 0; given && i < sizeof HOSTS / sizeof *HOSTS; i++) {
        char own[32];
        snprintf(own, sizeof own, studio->port == 80 ? "%s%s" : "%s%s:%u", scheme, HOSTS[i],
                 studio->port);
        if (strcmp(given, own) == 0)
            return true;
    }
    return false;
}

/* How long it takes says nothing of the token. */
static bool has_token(const struct studio *studio, const char *url)
{
    const size_t length = strlen(studio->prefix);
    unsigned difference = 0;
    if (strlen(url) < length)
        return false;
    for (size_t i = 0; i < length; i++)
        difference |= (unsigned char)(url[i] ^ studio->prefix[i]);
    return difference == 0;
}

/* With the headers in, and before any of the body is read. */
static enum MHD_Result admit(const struct studio *studio, struct MHD_Connection *connection,
                             const char *url, const char *method, void **state)
{
    const char *origin = header(connection, "Origin"),
               *length = header(connection, "Content-Length");
    if (!is_own_name(studio, "", header(connection, "Host")) ||
        (origin && !is_own_name(studio, "http://", origin)) || !has_token(studio, url))
        return refuse(connection, MHD_HTTP_FORBIDDEN);
    if (strcmp(method, "GET") == 0)
        return send_file(connection, url + strlen(studio->prefix));
    if (strcmp(method, "POST") != 0)
        return refuse(connection, MHD_HTTP_METHOD_NOT_ALLOWED);
    if (!length || header(connection, "Transfer-Encoding"))
        return refuse(connection, MHD_HTTP_LENGTH_REQUIRED);
    const unsigned long long size = strtoull(length, NULL, 10);
    if (size > MOST_BODY_BYTES)
        return refuse(connection, 413); /* its name differs between releases of the library */
    struct body *body = malloc(sizeof *body + size);
    if (!body)
        return refuse(connection, NO_MEMORY);
    *body = (struct body){.size = size};
    *state = body;
    /* A watch or a search may be silent for long. */
    return MHD_set_connection_option(connection, MHD_CONNECTION_OPTION_TIMEOUT, 0U);
}

static enum MHD_Result on_request(void *data, struct MHD_Connection *connection, const char *url,
                                  const char *method, const char *version, const char *upload,
                                  size_t *upload_size, void **state)
{
    struct studio *studio = data;
    struct body *body = *state;
    (void)version;
    if (!body)
        return admit(studio, connection, url, method, state);
    if (*upload_size == 0)
        return send_work(studio, connection, url + strlen(studio->prefix), body);
    if (*upload_size > body->size - body->received)
        return MHD_NO;
    memcpy(body->bytes + body->received, upload, *upload_size);
    body->received += *upload_size;
    *upload_size = 0;
    return MHD_YES;
}

static void on_completed(void *data, struct MHD_Connection *connection, void **state,
                         enum MHD_RequestTerminationCode reason)
{
    (void)data, (void)connection, (void)reason;
    free(*state);
    *state = NULL;
}

/* Opening and closing */

static bool make_token(struct studio *studio)
{
    unsigned char bytes[TOKEN_BYTES];
    if (getentropy(bytes, sizeof bytes) != 0)
        return false;
    studio->prefix[0] = '/';
    for (size_t i = 0; i < sizeof bytes; i++)
        snprintf(studio->prefix + 1 + 2 * i, 4, "%02x/", bytes[i]);
    return true;
}

/* The socket is made here so that errno says why a port cannot be had. -1 then. */
static int listen_on_loopback(struct studio *studio, uint16_t port)
{
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    const int listener = socket(AF_INET, SOCK_STREAM, 0);
    if (listener < 0)
        return -1;
    if (setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(listener, (struct sockaddr *)&address, size) != 0 ||
        listen(listener, SOMAXCONN) != 0 ||
        getsockname(listener, (struct sockaddr *)&address, &size) != 0) {
        close(listener);
        return -1;
    }
    studio->port = ntohs(address.sin_port);
    return listener;
}

struct studio *studio_open(const struct studio_options *options)
{
    struct studio *studio = malloc(sizeof *studio);
    if (!studio)
        return NULL;
    *studio = (struct studio){.workshop = {*options,
                                           {.lock = PTHREAD_MUTEX_INITIALIZER},
                                           .progress_lock = PTHREAD_MUTEX_INITIALIZER}};
    json_object_seed(0); /* before there are threads */
    const int listener = make_token(studio) ? listen_on_loopback(studio, options->port) : -1;
    snprintf(studio->link, sizeof studio->link, "http://127.0.0.1:%u%s", studio->port,
             studio->prefix);
    if (listener >= 0)
        studio->daemon = MHD_start_daemon(
            MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL,
            NULL, on_request, studio, MHD_OPTION_LISTEN_SOCKET, listener,
            MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS, MHD_OPTION_CONNECTION_TIMEOUT,
            (unsigned)IDLE_SECONDS, MHD_OPTION_NOTIFY_COMPLETED, on_completed, NULL,
            MHD_OPTION_END);
    if (studio->daemon)
        return studio;
    free(studio);
    return NULL;
}

const char *studio_link(const struct studio *studio)
{
    return studio->link;
}

void studio_close(struct studio *studio)
{
    atomic_store(&studio->workshop.is_closing, true);
    MHD_stop_daemon(studio->daemon);
    shelf_clear(&studio->workshop.shelf);
    free(studio);
}
