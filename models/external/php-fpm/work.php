<?php
// Runs the cpu and wait steps of one request in a PHP-FPM worker, and refuses every other step.

const STEP = '/^(?:c(?<rounds>\d{1,13})|w(?<micros>\d{1,11})(?:@(?<backend>\d{1,4}))?)$/D';
const OTHER_STEP = '/^(?:[bpakfqu]\d{1,10}(?:@\d+)?$|[PLS]\()/D';

function compute(int $x, int $rounds): int
{
    for ($i = 0; $i < $rounds; $i++) {
        $x ^= ($x << 13) & 0xFFFFFFFF;
        $x ^= $x >> 17;
        $x ^= ($x << 5) & 0xFFFFFFFF;
    }
    return $x;
}

/** Returns the backend's answer, or 0 if it failed. The connection outlasts the request. */
function callBackend(string $line): int
{
    static $socket;
    $socket ??= stream_socket_client(
        'tcp://' . getenv('BACKEND'),
        flags: STREAM_CLIENT_CONNECT | STREAM_CLIENT_PERSISTENT,
        context: stream_context_create(['socket' => ['tcp_nodelay' => true]]),
    );
    // PHP replaces a persistent connection that it finds closed.
    return $socket && fwrite($socket, $line) ? (int) fgets($socket) : 0;
}

function answer(mixed $seed, mixed $texts): array
{
    if (strlen('/work?' . $_SERVER['QUERY_STRING']) > 16384) {
        return [400, 'the path and query exceed 16384 characters'];
    }
    $state = is_string($seed) && preg_match('/^\d+$/D', $seed) ? (int) $seed : 0;
    if ($state < 1 || $state > 0xFFFFFFFF || !is_string($texts)) {
        return [400, 'give a seed from 1 to 4294967295, and steps'];
    }

    $steps = [];
    foreach ($texts === '' ? [] : explode(',', $texts) as $text) {
        if (!preg_match(STEP, $text, $step, PREG_UNMATCHED_AS_NULL)) {
            return [preg_match(OTHER_STEP, $text) ? 501 : 400, 'give only cpu and wait steps'];
        }
        $steps[] = $step;
    }
    foreach ($steps as ['rounds' => $rounds, 'micros' => $micros, 'backend' => $backend]) {
        $state = isset($rounds)
            ? compute($state, (int) $rounds)
            : callBackend(rtrim("$state $micros $backend") . "\n");
        if ($state === 0) {
            return [502, 'the backend failed'];
        }
    }
    return [200, (string) $state];
}

[$status, $body] = answer($_GET['seed'] ?? '', $_GET['steps'] ?? '');
http_response_code($status);
header('Content-Type: text/plain');
header('Content-Length: ' . strlen($body));
echo $body;
