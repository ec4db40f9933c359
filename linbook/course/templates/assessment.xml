<?xml version="1.0" encoding="UTF-8"?>
{%- macro html(text) %}<material><mattext texttype="text/html">{{ text }}</mattext></material>{% endmacro %}
{%- macro field(label, entry) %}<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>{% endmacro %}
{%- macro chose(option) %}<varequal respident="response1">{{ option }}</varequal>{% endmacro %}
{%- macro show(name) %}<displayfeedback feedbacktype="Response" linkrefid="{{ name }}_fb"/>{% endmacro %}
{%- macro feedback(name, text) %}<itemfeedback ident="{{ name }}_fb"><flow_mat>{{ html(text) }}</flow_mat></itemfeedback>{% endmacro %}
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ id }}" title="{{ title }}">
<section ident="root_section">
{%- for label, name, marks, questions in groups %}
<section ident="{{ id }}_{{ label }}" title="{{ name }}">
<selection_ordering><selection><selection_number>1</selection_number>
<selection_extension><points_per_item>{{ marks }}</points_per_item></selection_extension></selection></selection_ordering>
{%- for q in questions %}
<item ident="{{ id }}_{{ label }}_{{ loop.index }}" title="{{ name }}">
<itemmetadata><qtimetadata>{{ field("question_type", q.kind ~ "_question") }}{{ field("points_possible", marks) }}</qtimetadata></itemmetadata>
<presentation>{{ html(q.text) }}
{%- if q.kind == "numerical" %}
<response_str ident="response1" rcardinality="Single"><render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib></response_str>
{%- else %}
<response_lid ident="response1" rcardinality="{{ 'Multiple' if q.kind == 'multiple_answers' else 'Single' }}"><render_choice>
{%- for option in q.options %}<response_label ident="{{ loop.index }}">{{ html(option.text) }}</response_label>{% endfor -%}
</render_choice></response_lid>
{%- endif %}
</presentation>
<resprocessing>
<outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
<respcondition continue="Yes"><conditionvar><other/></conditionvar>{{ show("general") }}</respcondition>
{%- for option in q.options %}
<respcondition continue="Yes"><conditionvar>{{ chose(loop.index) }}</conditionvar>{{ show(loop.index) }}</respcondition>
{%- endfor %}
<respcondition continue="No"><conditionvar>
{%- if q.kind == "numerical" -%}
<or>{{ chose(q.answer) }}<and><vargte respident="response1">{{ q.low }}</vargte><varlte respident="response1">{{ q.high }}</varlte></and></or>
{%- elif q.kind == "multiple_answers" -%}
<and>{% for option in q.options %}{% if option.right %}{{ chose(loop.index) }}{% else %}<not>{{ chose(loop.index) }}</not>{% endif %}{% endfor %}</and>
{%- else %}{% for option in q.options %}{% if option.right %}{{ chose(loop.index) }}{% endif %}{% endfor %}
{%- endif -%}
</conditionvar><setvar action="Set" varname="SCORE">100</setvar></respcondition>
</resprocessing>
{{ feedback("general", q.solution) }}
{%- for option in q.options %}{{ feedback(loop.index, option.why) }}{% endfor %}
</item>
{%- endfor %}
</section>
{%- endfor %}
</section>
</assessment>
</questestinterop>
