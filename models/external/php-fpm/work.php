<?php
// Runs the cpu, wait, hold and respond steps of one request in a PHP-FPM worker, and refuses every
// other step. An exception's code is the status of the reply.

const STEP = '/^(?:c(?<rounds>\d{1,13})|r(?<bytes>\d{1,9})|(?:w(?<micros>\d{1,11})|(?<hold>H))(?:@(?<backend>\d{1,4}))?)$/D';
const OTHER_STEP = '/^(?:[bpakfqu]\d{1,10}(?:@\d+)?|[PLST])$/D';
const FAILURES = ["BUSY\n" => 503, "LATE\n" => 504];
const HELD = 1;
const TAKE = 2;
const GIVE_BACK = 3;

function compute(int $x, int $rounds): int
{
    for ($i = 0; $i < $rounds; $i++) {
        $x ^= ($x << 13) & 0xFFFFFFFF;
        $x ^= $x >> 17;
        $x ^= ($x << 5) & 0xFFFFFFFF;
    }
    return $x;
}

/** Returns the backend's answer. The connection outlasts the request. */
function call(int $state, int $micros, int $backend, int $use): int
{
    static $socket;
    // PHP replaces a persistent connection that it finds closed.
    $socket ??= stream_socket_client(
        'tcp://' . getenv('BACKEND'),
        flags: STREAM_CLIENT_CONNECT | STREAM_CLIENT_PERSISTENT,
        context: stream_context_create(['socket' => ['tcp_nodelay' => true]]),
    );
    $line = "$state $micros" . ($use ? " $backend $use" : ($backend ? " $backend" : '')) . "\n";
    $answer = $socket && fwrite($socket, $line) ? fgets($socket) : false;
    if ($answer === false) {
        $socket && fclose($socket);
        $socket = null;
    }
    return (int) $answer ?: throw new RuntimeException('the backend failed', FAILURES[$answer] ?? 502);
}

/** Takes the steps of one group from the end of the reversed tokens, and adds up their respond steps. */
function parse(array &$tokens, int &$size, int $depth): array
{
    $steps = [];
    while ($tokens && end($tokens) !== ')') {
        if ($steps && array_pop($tokens) !== ',') {
            throw new RuntimeException('expected a comma', 400);
        }
        $text = array_pop($tokens) ?? '';
        if (!preg_match(STEP, $text, $step, PREG_UNMATCHED_AS_NULL)) {
            $status = preg_match(OTHER_STEP, $text) ? 501 : 400;
            throw new RuntimeException('give only cpu, wait, hold and respond steps', $status);
        }
        if ($step['hold']) {
            $opens = $depth < 32 && array_pop($tokens) === '(';
            $step['steps'] = $opens ? parse($tokens, $size, $depth + 1) : [];
            if (!$opens || array_pop($tokens) !== ')') {
                throw new RuntimeException('expected steps between ( and ), at most 32 deep', 400);
            }
        }
        $size += (int) $step['bytes'];
        $steps[] = $step;
    }
    return $steps;
}

/** `$held` lists the backends of which the request holds a connection. */
function run(array $steps, int $state, array $held): int
{
    foreach ($steps as $step) {
        $backend = (int) $step['backend'];
        if ($step['hold']) {
            $state = call($state, 0, $backend, TAKE);
            try {
                $state = run($step['steps'], $state, [...$held, $backend]);
            } finally {
                $state = call($state, 0, $backend, GIVE_BACK);
            }
        } elseif (isset($step['micros'])) {
            $state = call($state, (int) $step['micros'], $backend, in_array($backend, $held) ? HELD : 0);
        } else {
            $state = compute($state, (int) ($step['rounds'] ?? 1));
        }
    }
    return $state;
}

function answer(mixed $seed, mixed $text): array
{
    if (strlen('/work?' . $_SERVER['QUERY_STRING']) > 16384) {
        return [400, 'the path and query exceed 16384 characters'];
    }
    $state = is_string($seed) && preg_match('/^\d+$/D', $seed) ? (int) $seed : 0;
    if ($state < 1 || $state > 0xFFFFFFFF || !is_string($text)) {
        return [400, 'give a seed from 1 to 4294967295, and steps'];
    }

    try {
        $tokens = array_reverse(preg_split('/([(),])/', $text, flags: PREG_SPLIT_DELIM_CAPTURE | PREG_SPLIT_NO_EMPTY));
        $size = 0;
        $steps = parse($tokens, $size, 0);
        if ($tokens || $size > 100_000_000) {
            return [400, 'a ) too many, or over 100 MB'];
        }
        return [200, str_pad((string) run($steps, $state, []), $size, "\n")];
    } catch (RuntimeException $failure) {
        return [$failure->getCode(), $failure->getMessage()];
    }
}

[$status, $body] = answer($_GET['seed'] ?? '', $_GET['steps'] ?? '');
http_response_code($status);
header('Content-Type: text/plain');
header('Content-Length: ' . strlen($body));
echo $body;
