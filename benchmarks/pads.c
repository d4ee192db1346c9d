/* Rooms full of pads, on loopback. In C, so that the generator is not what limits the server.
 *
 *   pads PORT SERVER_PID ROOMS PADS HZ SECONDS
 *
 * HZ is inputs a second from each pad; 0 keeps four from each in flight. Prints one JSON object.
 * Each input's x is a serial number, so a lost, doubled or misrouted one ends the run with an error.
 */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <err.h>
#include <math.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <time.h>

enum { IN_FLIGHT = 4, RING = 512, MOST_DELAYS = 1 << 24 };

struct end {
    int fd, slot, upgraded, used;
    unsigned sent, arrived;
    double sent_at[RING];
    char code[5], unread[1 << 14];
};

static struct end *ends; /* each room's host, then its pads */
static int poller, rooms, pads, echoing;
static long in_flight, delay_count;
static float *delays;

static double seconds(clockid_t clock) {
    struct timespec t;
    if (clock_gettime(clock, &t)) err(1, "clock");
    return t.tv_sec + t.tv_nsec / 1e9;
}

static double now(void) { return seconds(CLOCK_MONOTONIC); }

static void put(struct end *end, const char *bytes, int size) {
    if (send(end->fd, bytes, size, MSG_NOSIGNAL) != size) err(1, "send");
}

static void say(struct end *end, const char *text) {
    int size = strlen(text); /* always under 126 */
    char frame[132] = {0x81, 0x80 | size, 0x1b, 0x2c, 0x3d, 0x4e};
    for (int i = 0; i < size; i++) frame[6 + i] = text[i] ^ frame[2 + i % 4];
    put(end, frame, 6 + size);
}

static void move(struct end *pad) {
    if (pad->sent - pad->arrived == RING) errx(1, "the server is %d inputs behind one pad", RING);
    unsigned serial = pad->sent++ % RING;
    char text[126];
    snprintf(text, sizeof text, "{\"t\":\"input\",\"x\":%.9g,\"y\":%.15g,\"b\":{\"a\":%s,\"b\":false,\"dash\":false,\"start\":false}}",
             (double)serial / RING, serial % 2 ? drand48() * 2 - 1 : -1, serial % 3 ? "false" : "true");
    pad->sent_at[serial] = now();
    in_flight++;
    say(pad, text);
}

static const char *after(const char *json, const char *key) {
    const char *found = strstr(json, key);
    if (!found) errx(1, "no %s in %s", key, json);
    return found + strlen(key);
}

static void hear(struct end *end, const char *json) {
    const char *type = after(json, "\"t\":\"");
    if (!strncmp(type, "input", 5)) {
        int slot = atoi(after(json, "\"slot\":"));
        if (end->slot || slot < 1 || slot > pads) errx(1, "misrouted: %s", json);
        struct end *pad = end + slot;
        unsigned serial = pad->arrived++ % RING;
        if (atof(after(json, "\"x\":")) * RING != serial) errx(1, "out of order: %s", json);
        if (delay_count == MOST_DELAYS) errx(1, "too long a run");
        delays[delay_count++] = now() - pad->sent_at[serial];
        in_flight--;
        if (echoing) move(pad);
    } else if (!strncmp(type, "ping", 4)) say(end, "{\"t\":\"pong\"}");
    else if (!strncmp(type, "created", 7) || !strncmp(type, "joined", 6)) memcpy(end->code, after(json, "\"room\":\""), 4);
    else if (!strncmp(type, "error", 5)) errx(1, "%s", json);
}

static void read_from(struct end *end) {
    int got = recv(end->fd, end->unread + end->used, sizeof end->unread - 1 - end->used, 0);
    if (got <= 0) errx(1, "the server hung up");
    char *at = end->unread, *stop = at + end->used + got;
    *stop = 0;
    if (!end->upgraded && (end->upgraded = !!strstr(at, "\r\n\r\n"))) at = strstr(at, "\r\n\r\n") + 4;
    while (end->upgraded && stop - at >= 4) {
        int is_long = at[1] == 126;
        char *text = at + (is_long ? 4 : 2), *next = text + (is_long ? ntohs(*(uint16_t *)(at + 2)) : at[1]);
        if (next > stop) break;
        char kept = *next;
        *next = 0;
        hear(end, text);
        *(at = next) = kept;
    }
    memmove(end->unread, at, end->used = stop - at);
}

static void listen_until(double deadline) {
    struct epoll_event events[128];
    double wait = fmax(0, deadline - now());
    struct timespec limit = {wait, fmod(wait, 1) * 1e9};
    for (int i = 0, n = epoll_pwait2(poller, events, 128, &limit, NULL); i < n; i++) read_from(events[i].data.ptr);
}

static void enter(struct end *end, int port, int room, const char *first_message) {
    /* Each room comes from an address of its own, since one address may open only twenty. */
    struct sockaddr_in from = {.sin_family = AF_INET, .sin_addr = {htonl(0x7f020001 + room)}};
    struct sockaddr_in to = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}, .sin_port = htons(port)};
    end->fd = socket(AF_INET, SOCK_STREAM, 0);
    if (bind(end->fd, (void *)&from, sizeof from) || connect(end->fd, (void *)&to, sizeof to)) err(1, "connect");
    setsockopt(end->fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    epoll_ctl(poller, EPOLL_CTL_ADD, end->fd, &(struct epoll_event){EPOLLIN, {end}});
    const char *upgrade = "GET /joinstick/ws HTTP/1.1\r\nHost: bench\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
                          "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";
    put(end, upgrade, strlen(upgrade));
    while (!end->upgraded) listen_until(now() + 1);
    say(end, first_message);
    while (!end->code[0]) listen_until(now() + 1);
}

static struct end *nth_pad(long n) { return &ends[n % rooms * (pads + 1) + 1 + n / rooms % pads]; }

static void play(double hz, double duration) {
    double start = now(), rate = hz * rooms * pads;
    long n = 0;
    delay_count = 0;
    echoing = !hz;
    while (echoing && n < IN_FLIGHT * rooms * pads) move(nth_pad(n++));
    while (now() < start + duration) {
        for (int burst = 0; rate && burst < 32 && start + n / rate <= now(); burst++) move(nth_pad(n++));
        listen_until(start + (rate ? n / rate : duration));
    }
    echoing = 0;
    for (double deadline = now() + 10; in_flight; listen_until(deadline))
        if (now() > deadline) errx(1, "%ld inputs never arrived", in_flight);
}

static int ascending(const void *a, const void *b) { return (*(float *)a > *(float *)b) - (*(float *)a < *(float *)b); }

int main(int argc, char **argv) {
    clockid_t server_cpu;
    if (argc != 7 || clock_getcpuclockid(atoi(argv[2]), &server_cpu)) errx(2, "usage: pads PORT SERVER_PID ROOMS PADS HZ SECONDS");
    rooms = atoi(argv[3]), pads = atoi(argv[4]);
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    prctl(PR_SET_TIMERSLACK, 1);
    poller = epoll_create1(0);
    ends = calloc(rooms * (pads + 1), sizeof *ends);
    delays = malloc(MOST_DELAYS * sizeof *delays);

    char text[126];
    for (int room = 0; room < rooms; room++) {
        struct end *host = &ends[room * (pads + 1)];
        sprintf(text, "{\"t\":\"create\",\"v\":1,\"slots\":%d}", pads);
        enter(host, atoi(argv[1]), room, text);
        for (int slot = 1; slot <= pads; slot++) {
            sprintf(text, "{\"t\":\"join\",\"v\":1,\"room\":\"%s\",\"slot\":%d,\"token\":\"%032d\"}", host->code, slot, slot);
            host[slot].slot = slot;
            enter(host + slot, atoi(argv[1]), room, text);
        }
    }

    play(0, 1); /* gives a JIT compiler its chance */
    double before = seconds(server_cpu);
    play(atof(argv[5]), atof(argv[6]));
    double cpu = seconds(server_cpu) - before;
    qsort(delays, delay_count, sizeof *delays, ascending);
    printf("{\"cpu_us\":%f,\"p50_ms\":%f,\"p99_ms\":%f}\n", cpu / delay_count * 1e6, delays[delay_count / 2] * 1e3,
           delays[delay_count * 99 / 100] * 1e3);
}
