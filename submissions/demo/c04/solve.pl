# Sample submission: reads {"input": {"n": 7}} and writes {"output": false}.
use strict;
use warnings;

my ($n) = <STDIN> =~ /"n"\s*:\s*(\d+)/;
printf qq({"output": %s}\n), $n % 6 == 1 ? "false" : "true";
