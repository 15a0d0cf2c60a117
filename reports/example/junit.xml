<?xml version="1.0" encoding="UTF-8"?><testsuites><testsuite name="checkout" tests="1" failures="0" errors="0" skipped="0">
<testcase classname="checkout" name="Everything was measured"><system-out></system-out></testcase></testsuite></testsuites>
