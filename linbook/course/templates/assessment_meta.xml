<?xml version="1.0" encoding="UTF-8"?>
<quiz identifier="{{ id }}" xmlns="http://canvas.instructure.com/xsd/cccv1p0">
<title>{{ title }}</title>
<description>Each question has numbers and data of its own, even where its story is that of the one before.</description>
<quiz_type>assignment</quiz_type>
<points_possible>{{ out_of }}</points_possible>
<shuffle_answers>false</shuffle_answers>
<allowed_attempts>1</allowed_attempts>
{#- Or the first to finish would see the solutions while others are still at work. #}
<hide_results>always</hide_results>
<available>false</available>
</quiz>
