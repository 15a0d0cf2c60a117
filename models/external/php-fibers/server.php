<?php

// Runs steps in fibers, which one loop resumes when their sockets are ready. It needs no extension.

declare(strict_types=1);

namespace Cbench;

use Exception;
use Fiber;

const BORROW = 0;
const HELD = 1;
const TAKE = 2;
const GIVE_BACK = 3;
const MASK = 0xffffffff;

// Its code is the status that ends a request.
final class Failure extends Exception
{
}

final class Step
{
    /** @param list<Step> $steps */
    public function __construct(public string $kind, public int $amount, public int $backend, public array $steps)
    {
    }
}

final class Loop
{
    /** @var array{array<int, resource>, array<int, resource>} the sockets to read, and to write */
    private static array $sockets = [[], []];
    /** @var array<int, Fiber> the fiber that waits for each */
    private static array $waiting = [];

    /** @param resource $socket */
    public static function await($socket, bool $toWrite = false): void
    {
        self::$sockets[(int) $toWrite][(int) $socket] = $socket;
        self::$waiting[(int) $socket] = Fiber::getCurrent();
        Fiber::suspend();
    }

    public static function run(): never
    {
        while (true) {
            [$read, $write] = self::$sockets;
            $none = null;
            if (stream_select($read, $write, $none, null) === false) {
                fwrite(STDERR, "fatal: stream_select can watch only the first 1,024 descriptors\n");
                exit(3);
            }
            foreach (array_keys($read + $write) as $id) {
                $fiber = self::$waiting[$id];
                unset(self::$sockets[0][$id], self::$sockets[1][$id], self::$waiting[$id]);
                $fiber->resume();
            }
        }
    }
}

/**
 * Reads until the buffer holds $end, and takes all up to there. Returns '' if the peer has left.
 *
 * @param resource $socket
 */
function readUntil($socket, string &$buffer, string $end, bool $blocking = false): string
{
    while (($at = strpos($buffer, $end)) === false) {
        if (!$blocking) {
            Loop::await($socket);
        }
        $more = (string) @fread($socket, 65536);
        if (($more === '' && feof($socket)) || strlen($buffer) > 65536) {
            return '';
        }
        $buffer .= $more;
    }
    $text = substr($buffer, 0, $at + strlen($end));
    $buffer = substr($buffer, strlen($text));
    return $text;
}

/** @param resource $socket */
function write($socket, string $text): void
{
    for ($at = 0; ($sent = @fwrite($socket, substr($text, $at, 1 << 18))) !== false;) {
        $at += $sent;
        if ($at === strlen($text)) {
            return;
        }
        Loop::await($socket, true);
    }
}

/** @param resource $client */
function serve($client): void
{
    $buffer = '';
    for ($open = true; $open && ($head = readUntil($client, $buffer, "\r\n\r\n")) !== '';) {
        try {
            [$status, $body] = [200, answer($head)];
        } catch (Failure $failure) {
            [$status, $body] = [$failure->getCode(), ''];
        }
        $open = $status !== 400 && $status !== 405 && stripos($head, 'connection: close') === false;
        $closing = $open ? '' : "Connection: close\r\n";
        write($client, "HTTP/1.1 $status \r\nContent-Length: " . strlen($body) . "\r\n$closing\r\n$body");
    }
    fclose($client);
}

function answer(string $head): string
{
    if (!preg_match('~^(\S+) ([^?\s]+)\??(\S*) HTTP/1\.[01]\r\n~', $head, $line)) {
        throw new Failure('', 400);
    }
    if ($line[1] !== 'GET' || $line[2] !== '/work') {
        throw new Failure('', $line[1] === 'GET' ? 404 : 405);
    }
    $seed = preg_match('/(?:^|&)seed=(\d{1,10})(?:&|$)/', $line[3], $found) ? (int) $found[1] : 0;
    $text = preg_match('/(?:^|&)steps=([^&]*)/', $line[3], $found) ? $found[1] : '';
    preg_match_all('/[(),]|[^(),]+/', $text, $tokens);
    preg_match_all('/r(\d+)/', $text, $sizes);
    $rest = array_reverse($tokens[0]);
    $steps = parse($rest, 0);
    $size = array_sum($sizes[1]);
    if ($rest || $seed < 1 || $seed > MASK || $size > 1e8) {
        throw new Failure('', 400);
    }
    return str_pad((string) run($steps, $seed, []), (int) $size, "\n");
}

/**
 * Takes the steps of one group from the tokens, which are in reverse order.
 *
 * @param list<string> $tokens
 * @return list<Step>
 */
function parse(array &$tokens, int $depth): array
{
    $steps = [];
    while ($tokens && end($tokens) !== ')') {
        $text = !$steps || array_pop($tokens) === ',' ? (string) array_pop($tokens) : '';
        if (!preg_match('/^(?:[cwbr](\d{1,13})|[HPS])(?:@(\d{1,4}))?$/', $text, $found)) {
            throw new Failure('', 400);
        }
        $group = str_contains('HPS', $text[0]);
        if ($group && ($depth >= 32 || array_pop($tokens) !== '(')) {
            throw new Failure('', 400);
        }
        $inner = $group ? parse($tokens, $depth + 1) : [];
        if ($group && array_pop($tokens) !== ')') {
            throw new Failure('', 400);
        }
        $steps[] = new Step($text[0], (int) ($found[1] ?? 0), (int) ($found[2] ?? 0), $inner);
    }
    return $steps;
}

/**
 * @param list<Step> $steps
 * @param list<int> $held the backends of which the request holds a connection
 */
function run(array $steps, int $state, array $held): int
{
    foreach ($steps as $step) {
        $state = match ($step->kind) {
            'c' => compute($state, $step->amount),
            'r' => compute($state, 1),
            'S' => run($step->steps, $state, $held),
            'P' => parallel($step->steps, $state, $held),
            'H' => hold($step, $state, $held),
            default => call($step, $state, in_array($step->backend, $held, true) ? HELD : BORROW),
        };
    }
    return $state;
}

/** @param list<int> $held */
function hold(Step $step, int $state, array $held): int
{
    $state = call($step, $state, TAKE);
    try {
        $state = run($step->steps, $state, [...$held, $step->backend]);
    } finally {
        $state = call($step, $state, GIVE_BACK);
    }
    return $state;
}

/**
 * @param list<Step> $steps
 * @param list<int> $held
 */
function parallel(array $steps, int $state, array $held): int
{
    $parent = Fiber::getCurrent();
    $results = [];
    foreach ($steps as $i => $step) {
        (new Fiber(function () use ($i, $step, $steps, $state, $held, $parent, &$results): void {
            try {
                $results[$i] = run([$step], ($state + ($i + 1) * 0x9E3779B9) & MASK ?: 1, $held);
            } catch (Failure $failure) {
                $results[$i] = $failure;
            }
            if (count($results) === count($steps) && $parent->isSuspended()) {
                $parent->resume();
            }
        }))->start();
    }
    if (count($results) < count($steps)) {
        Fiber::suspend();
    }
    ksort($results);
    $joined = 0;
    foreach ($results as $result) {
        $joined = ($joined * 31 + (is_int($result) ? $result : throw $result)) & MASK;
    }
    return $joined ?: 1;
}

function compute(int $x, int $rounds): int
{
    for (; $rounds > 0; $rounds--) {
        $x ^= ($x << 13) & 0xffffffff;
        $x ^= $x >> 17;
        $x ^= ($x << 5) & 0xffffffff;
    }
    return $x;
}

// A block step reads without suspending its fiber, and so stops them all, as PDO does.
function call(Step $step, int $state, int $use): int
{
    static $idle = [];
    $blocking = $step->kind === 'b';
    $socket = array_pop($idle) ?? stream_socket_client('tcp://' . getenv('BACKEND'));
    if (!$socket) {
        exit(3); // A server that carried on without descriptors or ports would give wrong numbers.
    }
    stream_set_blocking($socket, $blocking);
    $where = $use ? " $step->backend $use" : ($step->backend ? " $step->backend" : '');
    write($socket, "$state $step->amount$where\n");
    $buffer = '';
    $reply = readUntil($socket, $buffer, "\n", $blocking);
    if ($reply !== '') {
        $idle[] = $socket;
    }
    return (int) $reply ?: throw new Failure('', ["BUSY\n" => 503, "LATE\n" => 504][$reply] ?? 502);
}

$options = stream_context_set_default(['socket' => ['backlog' => 16384, 'tcp_nodelay' => true]]);
$host = getenv('HOST') ?: '127.0.0.1';
$address = 'tcp://' . (str_contains($host, ':') ? "[$host]" : $host) . ':' . getenv('PORT');
$listener = stream_socket_server($address, context: $options) ?: exit(3);
(new Fiber(function () use ($listener): never {
    while (true) {
        Loop::await($listener);
        while ($client = @stream_socket_accept($listener, 0)) {
            stream_set_blocking($client, false);
            (new Fiber(serve(...)))->start($client);
        }
    }
}))->start();
Loop::run();
