<?xml version="1.0" encoding="UTF-8"?><testsuites><testsuite name="phases" tests="2" failures="0" errors="0" skipped="0">
<testcase classname="phases" name="A bounded queue recovers at once"><system-out>The time to recover of bounded through phases of 200, 1,000 and 200 req/s is 0.10 s (95% interval 0.10–0.10, 2 rounds); the claim needs at most 0.5 s.</system-out></testcase>
<testcase classname="phases" name="Everything was measured"><system-out></system-out></testcase></testsuite></testsuites>
