<?xml version="1.0" encoding="UTF-8"?>
<quiz>
  <question type="category">
    <category><text><![CDATA[$course$/top/Kilns &amp; &lt;b&gt;clay&lt;//b&gt; // part 1]]></text></category>
  </question>
  <question type="multichoice">
    <name><text><![CDATA[Kilns &amp; &lt;b&gt;clay&lt;/b&gt; / part 1: 01]]></text></name>
    <questiontext format="html"><text><![CDATA[<p>Where does the following sentence fit best in the passage?</p>
<blockquote><p><strong>However, this kiln had cracked.</strong></p></blockquote>
<p><strong>[A]</strong> Ana built a kiln. <strong>[B]</strong></p>
<p>Tom &amp; Ann wrote &lt;script&gt;document.title = "run"&lt;/script&gt;, &#91;&#91;1]] and '&lt;/p&gt;&lt;img src=x&gt;' ]]&gt; &amp;amp; {{ 7 }} for $4.</p>
<p><strong>[C]</strong> Ben mended the crack. See https://example.org/longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong now. <strong>[D]</strong></p>
<p><small>Source: The "Potter's" &lt;i&gt;Post&lt;/i&gt;</small></p>]]></text></questiontext>
    <generalfeedback format="html"><text><![CDATA[<p>Ana built a kiln.</p>
<p>Tom &amp; Ann wrote &lt;script&gt;document.title = "run"&lt;/script&gt;, &#91;&#91;1]] and '&lt;/p&gt;&lt;img src=x&gt;' ]]&gt; &amp;amp; {{ 7 }} for $4.</p>
<p><em><strong>However</strong>, <strong>this</strong> kiln had <strong>cracked</strong>.</em> Ben mended the <strong>crack</strong>. See https://example.org/longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong now.</p>
<p><small>The words in bold tie the sentences together.</small></p>]]></text></generalfeedback>
    <defaultgrade>1</defaultgrade>
    <single>true</single>
    <shuffleanswers>0</shuffleanswers>
    <answernumbering>none</answernumbering>
    <answer fraction="0" format="html"><text>[A]</text></answer>
    <answer fraction="0" format="html"><text>[B]</text></answer>
    <answer fraction="100" format="html"><text>[C]</text></answer>
    <answer fraction="0" format="html"><text>[D]</text></answer>
  </question>
  <question type="ordering">
    <name><text><![CDATA[Kilns &amp; &lt;b&gt;clay&lt;/b&gt; / part 1: 02]]></text></name>
    <questiontext format="html"><text><![CDATA[<p>Put the sentences in the correct order. Begin with this one:</p>
<blockquote><p><strong>Clay is dug in May.</strong></p></blockquote>
<p><small>Source: The "Potter's" &lt;i&gt;Post&lt;/i&gt;</small></p>]]></text></questiontext>
    <generalfeedback format="html"><text><![CDATA[<p>Clay is dug in May. <strong>Then it</strong> dries. Tom &amp; Ann wrote &lt;script&gt;document.title = "run"&lt;/script&gt;, &#91;&#91;1]] and '&lt;/p&gt;&lt;img src=x&gt;' ]]&gt; &amp;amp; {{ 7 }} for $4. Put the sentences in the correct order, said the teacher.</p>
<p><small>The words in bold tie the sentences together.</small></p>]]></text></generalfeedback>
    <defaultgrade>1</defaultgrade>
    <layouttype>VERTICAL</layouttype>
    <selecttype>ALL</selecttype>
    <selectcount>4</selectcount>
    <gradingtype>ALL_OR_NOTHING</gradingtype>
    <showgrading>HIDE</showgrading>
    <numberingstyle>none</numberingstyle>
    <answer fraction="1" format="html"><text><![CDATA[Clay is dug in May.]]></text></answer>
    <answer fraction="2" format="html"><text><![CDATA[Then it dries.]]></text></answer>
    <answer fraction="3" format="html"><text><![CDATA[Tom &amp; Ann wrote &lt;script&gt;document.title = "run"&lt;/script&gt;, &#91;&#91;1]] and '&lt;/p&gt;&lt;img src=x&gt;' ]]&gt; &amp;amp; {{ 7 }} for $4.]]></text></answer>
    <answer fraction="4" format="html"><text><![CDATA[Put the sentences in the correct order, said the teacher.]]></text></answer>
  </question>
  <question type="ordering">
    <name><text><![CDATA[Kilns &amp; &lt;b&gt;clay&lt;/b&gt; / part 1: 03]]></text></name>
    <questiontext format="html"><text><![CDATA[<p>Put the three parts in the correct order after the opening.</p>
<blockquote><p><strong>A. Lee sold pots.</strong></p></blockquote>
<p><small>Source: The "Potter's" &lt;i&gt;Post&lt;/i&gt;</small></p>]]></text></questiontext>
    <generalfeedback format="html"><text><![CDATA[<p>A. Lee sold <strong>pots</strong>. <strong>Her pots</strong> were thin. Tom &amp; Ann wrote &lt;script&gt;document.title = "run"&lt;/script&gt;, &#91;&#91;1]] and '&lt;/p&gt;&lt;img src=x&gt;' ]]&gt; &amp;amp; {{ 7 }} for $4. <strong>She</strong> packed them in straw. The cart fell over. <strong>They</strong> broke. So she wept.</p>
<p><small>The words in bold tie the sentences together.</small></p>]]></text></generalfeedback>
    <defaultgrade>1</defaultgrade>
    <layouttype>VERTICAL</layouttype>
    <selecttype>ALL</selecttype>
    <selectcount>3</selectcount>
    <gradingtype>ALL_OR_NOTHING</gradingtype>
    <showgrading>HIDE</showgrading>
    <numberingstyle>none</numberingstyle>
    <answer fraction="1" format="html"><text><![CDATA[Her pots were thin. Tom &amp; Ann wrote &lt;script&gt;document.title = "run"&lt;/script&gt;, &#91;&#91;1]] and '&lt;/p&gt;&lt;img src=x&gt;' ]]&gt; &amp;amp; {{ 7 }} for $4.]]></text></answer>
    <answer fraction="2" format="html"><text><![CDATA[She packed them in straw. The cart fell over.]]></text></answer>
    <answer fraction="3" format="html"><text><![CDATA[They broke. So she wept.]]></text></answer>
  </question>
  <question type="gapselect">
    <name><text><![CDATA[Kilns &amp; &lt;b&gt;clay&lt;/b&gt; / part 1: 04]]></text></name>
    <questiontext format="html"><text><![CDATA[<p>Choose the sentence that fits each gap. There is one extra sentence.</p>
<p>Glaze is a kind of glass. [[4]] Tom &amp; Ann wrote &lt;script&gt;document.title = "run"&lt;/script&gt;, &#91;&#91;1]] and '&lt;/p&gt;&lt;img src=x&gt;' ]]&gt; &amp;amp; {{ 7 }} for $4.</p>
<p>[[2]] It turns green. [[1]]</p>
<p>A. Lee uses both.</p>
<ul>
<li>Iron turns it brown.</li>
<li>Copper is one colouring. Tom &amp; Ann wrote &lt;script&gt;document.title = "run"&lt;/script&gt;, &#91;&#91;1]] and '&lt;/p&gt;&lt;img src=x&gt;' ]]&gt; &amp;amp; {{ 7 }} for $4.</li>
<li>Wheels spin.</li>
<li>This glass melts.</li>
</ul>
<p><small>Source: The "Potter's" &lt;i&gt;Post&lt;/i&gt;</small></p>]]></text></questiontext>
    <generalfeedback format="html"><text><![CDATA[<p>Glaze is a kind of <strong>glass</strong>. <em><strong>This glass</strong> melts.</em> <strong>Tom</strong> &amp; <strong>Ann</strong> wrote &lt;script&gt;document.title = "run"&lt;/script&gt;, &#91;&#91;1]] and '&lt;/p&gt;&lt;img src=x&gt;' ]]&gt; &amp;amp; {{ 7 }} for $4.</p>
<p><em>Copper is one colouring. <strong>Tom</strong> &amp; <strong>Ann</strong> wrote &lt;script&gt;document.title = "run"&lt;/script&gt;, &#91;&#91;1]] and '&lt;/p&gt;&lt;img src=x&gt;' ]]&gt; &amp;amp; {{ 7 }} for $4.</em> <strong>It turns</strong> green. <em>Iron <strong>turns</strong> it brown.</em></p>
<p>A. Lee uses both.</p>
<p><small>The words in bold tie the sentences together.</small></p>]]></text></generalfeedback>
    <defaultgrade>3</defaultgrade>
    <shuffleanswers>0</shuffleanswers>
    <selectoption><text><![CDATA[Iron turns it brown.]]></text><group>1</group></selectoption>
    <selectoption><text><![CDATA[Copper is one colouring. Tom &amp; Ann wrote &lt;script&gt;document.title = "run"&lt;/script&gt;, &#91;&#91;1]] and '&lt;/p&gt;&lt;img src=x&gt;' ]]&gt; &amp;amp; {{ 7 }} for $4.]]></text><group>1</group></selectoption>
    <selectoption><text><![CDATA[Wheels spin.]]></text><group>1</group></selectoption>
    <selectoption><text><![CDATA[This glass melts.]]></text><group>1</group></selectoption>
  </question>
</quiz>
