<?xml version="1.0" encoding="UTF-8"?><testsuites><testsuite name="run" tests="2" failures="0" errors="0" skipped="0">
<testcase classname="run" name="One thread leaves the core half idle"><system-out>The idle CPU of pool[threads=1] with 16 users (db=2ms) is 48.9% (95% interval 44.3–53.4, 3 rounds); the claim needs 40% to 60%.</system-out></testcase>
<testcase classname="run" name="Everything was measured"><system-out></system-out></testcase></testsuite></testsuites>
