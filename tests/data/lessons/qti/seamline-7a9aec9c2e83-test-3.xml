<?xml version="1.0" encoding="UTF-8"?>
<assessmentItem xmlns="http://www.imsglobal.org/xsd/imsqti_v2p1" identifier="seamline-7a9aec9c2e83-test-3" title="Kilns &amp; &lt;b&gt;clay&lt;/b&gt; / part 1: 3" adaptive="false" timeDependent="false">
  <responseDeclaration identifier="RESPONSE" cardinality="ordered" baseType="identifier">
    <correctResponse>
      <value>B</value>
      <value>C</value>
      <value>A</value>
    </correctResponse>
  </responseDeclaration>
  <outcomeDeclaration identifier="SCORE" cardinality="single" baseType="float" normalMaximum="1">
    <defaultValue><value>0</value></defaultValue>
  </outcomeDeclaration>
  <outcomeDeclaration identifier="FEEDBACK" cardinality="single" baseType="identifier"/>
  <itemBody>
    <p>Put the three parts in the correct order after the opening.</p>
    <blockquote><p><strong>A. Lee sold pots.</strong></p></blockquote>
    <orderInteraction responseIdentifier="RESPONSE" shuffle="false">
      <simpleChoice identifier="A">They broke. So she wept.</simpleChoice>
      <simpleChoice identifier="B">Her pots were thin. Tom &amp; Ann wrote &lt;script&gt;document.title = &#34;run&#34;&lt;/script&gt;, [[1]] and &#39;&lt;/p&gt;&lt;img src=x&gt;&#39; ]]&gt; &amp;amp; {{ 7 }} for $4.</simpleChoice>
      <simpleChoice identifier="C">She packed them in straw. The cart fell over.</simpleChoice>
    </orderInteraction>
    <p><small>Source: The &#34;Potter&#39;s&#34; &lt;i&gt;Post&lt;/i&gt;</small></p>
  </itemBody>
  <responseProcessing>
    <responseCondition>
      <responseIf>
        <match><variable identifier="RESPONSE"/><correct identifier="RESPONSE"/></match>
        <setOutcomeValue identifier="SCORE"><baseValue baseType="float">1</baseValue></setOutcomeValue>
      </responseIf>
      <responseElse>
        <setOutcomeValue identifier="SCORE"><baseValue baseType="float">0</baseValue></setOutcomeValue>
      </responseElse>
    </responseCondition>
    <setOutcomeValue identifier="FEEDBACK"><baseValue baseType="identifier">restored</baseValue></setOutcomeValue>
  </responseProcessing>
  <modalFeedback outcomeIdentifier="FEEDBACK" identifier="restored" showHide="show">
    <p>A. Lee sold <strong>pots</strong>. <strong>Her pots</strong> were thin. Tom &amp; Ann wrote &lt;script&gt;document.title = &#34;run&#34;&lt;/script&gt;, [[1]] and &#39;&lt;/p&gt;&lt;img src=x&gt;&#39; ]]&gt; &amp;amp; {{ 7 }} for $4. <strong>She</strong> packed them in straw. The cart fell over. <strong>They</strong> broke. So she wept.</p>
    <p><small>The words in bold tie the sentences together.</small></p>
  </modalFeedback>
</assessmentItem>
