<?xml version="1.0" encoding="UTF-8"?>
<quiz>
  <question type="category">
    <category><text>$course$/top/Kilns &amp;amp; &amp;lt;b&amp;gt;clay&amp;lt;//b&amp;gt; // part 1</text></category>
  </question>
  <question type="multichoice">
    <name><text>Kilns &amp;amp; &amp;lt;b&amp;gt;clay&amp;lt;/b&amp;gt; / part 1: 01</text></name>
    <questiontext format="html"><text>&lt;p&gt;Where does the following sentence fit best in the passage?&lt;/p&gt;
&lt;blockquote&gt;&lt;p&gt;&lt;strong&gt;However, this kiln had cracked.&lt;/strong&gt;&lt;/p&gt;&lt;/blockquote&gt;
&lt;p&gt;&lt;strong&gt;[A]&lt;/strong&gt; Ana built a kiln. &lt;strong&gt;[B]&lt;/strong&gt;&lt;/p&gt;
&lt;p&gt;Tom &amp;amp; Ann wrote &amp;lt;script&amp;gt;document.title = &#34;run&#34;&amp;lt;/script&amp;gt;, &amp;#91;&amp;#91;1]] and &#39;&amp;lt;/p&amp;gt;&amp;lt;img src=x&amp;gt;&#39; ]]&amp;gt; &amp;amp;amp; {{ 7 }} for $4.&lt;/p&gt;
&lt;p&gt;&lt;strong&gt;[C]&lt;/strong&gt; Ben mended the crack. See https://example.org/longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong now. &lt;strong&gt;[D]&lt;/strong&gt;&lt;/p&gt;
&lt;p&gt;&lt;small&gt;Source: The &#34;Potter&#39;s&#34; &amp;lt;i&amp;gt;Post&amp;lt;/i&amp;gt;&lt;/small&gt;&lt;/p&gt;</text></questiontext>
    <generalfeedback format="html"><text>&lt;p&gt;Ana built a kiln.&lt;/p&gt;
&lt;p&gt;Tom &amp;amp; Ann wrote &amp;lt;script&amp;gt;document.title = &#34;run&#34;&amp;lt;/script&amp;gt;, &amp;#91;&amp;#91;1]] and &#39;&amp;lt;/p&amp;gt;&amp;lt;img src=x&amp;gt;&#39; ]]&amp;gt; &amp;amp;amp; {{ 7 }} for $4.&lt;/p&gt;
&lt;p&gt;&lt;em&gt;&lt;strong&gt;However&lt;/strong&gt;, &lt;strong&gt;this&lt;/strong&gt; kiln had &lt;strong&gt;cracked&lt;/strong&gt;.&lt;/em&gt; Ben mended the &lt;strong&gt;crack&lt;/strong&gt;. See https://example.org/longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong now.&lt;/p&gt;
&lt;p&gt;&lt;small&gt;The words in bold tie the sentences together.&lt;/small&gt;&lt;/p&gt;</text></generalfeedback>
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
    <name><text>Kilns &amp;amp; &amp;lt;b&amp;gt;clay&amp;lt;/b&amp;gt; / part 1: 02</text></name>
    <questiontext format="html"><text>&lt;p&gt;Put the sentences in the correct order.&lt;/p&gt;
&lt;p&gt;&lt;small&gt;Source: The &#34;Potter&#39;s&#34; &amp;lt;i&amp;gt;Post&amp;lt;/i&amp;gt;&lt;/small&gt;&lt;/p&gt;</text></questiontext>
    <generalfeedback format="html"><text>&lt;p&gt;Clay is dug in May. &lt;strong&gt;Then it&lt;/strong&gt; dries. Tom &amp;amp; Ann wrote &amp;lt;script&amp;gt;document.title = &#34;run&#34;&amp;lt;/script&amp;gt;, &amp;#91;&amp;#91;1]] and &#39;&amp;lt;/p&amp;gt;&amp;lt;img src=x&amp;gt;&#39; ]]&amp;gt; &amp;amp;amp; {{ 7 }} for $4. Put the sentences in the correct order, said the teacher.&lt;/p&gt;
&lt;p&gt;&lt;small&gt;The words in bold tie the sentences together.&lt;/small&gt;&lt;/p&gt;</text></generalfeedback>
    <defaultgrade>1</defaultgrade>
    <layouttype>VERTICAL</layouttype>
    <selecttype>ALL</selecttype>
    <selectcount>4</selectcount>
    <gradingtype>ALL_OR_NOTHING</gradingtype>
    <showgrading>HIDE</showgrading>
    <numberingstyle>none</numberingstyle>
    <answer fraction="1" format="html"><text>Clay is dug in May.</text></answer>
    <answer fraction="2" format="html"><text>Then it dries.</text></answer>
    <answer fraction="3" format="html"><text>Tom &amp;amp; Ann wrote &amp;lt;script&amp;gt;document.title = &#34;run&#34;&amp;lt;/script&amp;gt;, &amp;#91;&amp;#91;1]] and &#39;&amp;lt;/p&amp;gt;&amp;lt;img src=x&amp;gt;&#39; ]]&amp;gt; &amp;amp;amp; {{ 7 }} for $4.</text></answer>
    <answer fraction="4" format="html"><text>Put the sentences in the correct order, said the teacher.</text></answer>
  </question>
  <question type="ordering">
    <name><text>Kilns &amp;amp; &amp;lt;b&amp;gt;clay&amp;lt;/b&amp;gt; / part 1: 03</text></name>
    <questiontext format="html"><text>&lt;p&gt;Put the three parts in the correct order after the opening.&lt;/p&gt;
&lt;blockquote&gt;&lt;p&gt;&lt;strong&gt;A. Lee sold pots.&lt;/strong&gt;&lt;/p&gt;&lt;/blockquote&gt;
&lt;p&gt;&lt;small&gt;Source: The &#34;Potter&#39;s&#34; &amp;lt;i&amp;gt;Post&amp;lt;/i&amp;gt;&lt;/small&gt;&lt;/p&gt;</text></questiontext>
    <generalfeedback format="html"><text>&lt;p&gt;A. Lee sold &lt;strong&gt;pots&lt;/strong&gt;. &lt;strong&gt;Her pots&lt;/strong&gt; were thin. Tom &amp;amp; Ann wrote &amp;lt;script&amp;gt;document.title = &#34;run&#34;&amp;lt;/script&amp;gt;, &amp;#91;&amp;#91;1]] and &#39;&amp;lt;/p&amp;gt;&amp;lt;img src=x&amp;gt;&#39; ]]&amp;gt; &amp;amp;amp; {{ 7 }} for $4. &lt;strong&gt;She&lt;/strong&gt; packed them in straw. The cart fell over. &lt;strong&gt;They&lt;/strong&gt; broke. So she wept.&lt;/p&gt;
&lt;p&gt;&lt;small&gt;The words in bold tie the sentences together.&lt;/small&gt;&lt;/p&gt;</text></generalfeedback>
    <defaultgrade>1</defaultgrade>
    <layouttype>VERTICAL</layouttype>
    <selecttype>ALL</selecttype>
    <selectcount>3</selectcount>
    <gradingtype>ALL_OR_NOTHING</gradingtype>
    <showgrading>HIDE</showgrading>
    <numberingstyle>none</numberingstyle>
    <answer fraction="1" format="html"><text>Her pots were thin. Tom &amp;amp; Ann wrote &amp;lt;script&amp;gt;document.title = &#34;run&#34;&amp;lt;/script&amp;gt;, &amp;#91;&amp;#91;1]] and &#39;&amp;lt;/p&amp;gt;&amp;lt;img src=x&amp;gt;&#39; ]]&amp;gt; &amp;amp;amp; {{ 7 }} for $4.</text></answer>
    <answer fraction="2" format="html"><text>She packed them in straw. The cart fell over.</text></answer>
    <answer fraction="3" format="html"><text>They broke. So she wept.</text></answer>
  </question>
  <question type="gapselect">
    <name><text>Kilns &amp;amp; &amp;lt;b&amp;gt;clay&amp;lt;/b&amp;gt; / part 1: 04</text></name>
    <questiontext format="html"><text>&lt;p&gt;Choose the sentence that fits each gap. There is one extra sentence.&lt;/p&gt;
&lt;p&gt;Glaze is a kind of glass. [[4]] Tom &amp;amp; Ann wrote &amp;lt;script&amp;gt;document.title = &#34;run&#34;&amp;lt;/script&amp;gt;, &amp;#91;&amp;#91;1]] and &#39;&amp;lt;/p&amp;gt;&amp;lt;img src=x&amp;gt;&#39; ]]&amp;gt; &amp;amp;amp; {{ 7 }} for $4.&lt;/p&gt;
&lt;p&gt;[[2]] It turns green. [[1]]&lt;/p&gt;
&lt;p&gt;A. Lee uses both.&lt;/p&gt;
&lt;ul&gt;
&lt;li&gt;Iron turns it brown.&lt;/li&gt;
&lt;li&gt;Copper is one colouring. Tom &amp;amp; Ann wrote &amp;lt;script&amp;gt;document.title = &#34;run&#34;&amp;lt;/script&amp;gt;, &amp;#91;&amp;#91;1]] and &#39;&amp;lt;/p&amp;gt;&amp;lt;img src=x&amp;gt;&#39; ]]&amp;gt; &amp;amp;amp; {{ 7 }} for $4.&lt;/li&gt;
&lt;li&gt;Wheels spin.&lt;/li&gt;
&lt;li&gt;This glass melts.&lt;/li&gt;
&lt;/ul&gt;
&lt;p&gt;&lt;small&gt;Source: The &#34;Potter&#39;s&#34; &amp;lt;i&amp;gt;Post&amp;lt;/i&amp;gt;&lt;/small&gt;&lt;/p&gt;</text></questiontext>
    <generalfeedback format="html"><text>&lt;p&gt;Glaze is a kind of &lt;strong&gt;glass&lt;/strong&gt;. &lt;em&gt;&lt;strong&gt;This glass&lt;/strong&gt; melts.&lt;/em&gt; &lt;strong&gt;Tom&lt;/strong&gt; &amp;amp; &lt;strong&gt;Ann&lt;/strong&gt; wrote &amp;lt;script&amp;gt;document.title = &#34;run&#34;&amp;lt;/script&amp;gt;, &amp;#91;&amp;#91;1]] and &#39;&amp;lt;/p&amp;gt;&amp;lt;img src=x&amp;gt;&#39; ]]&amp;gt; &amp;amp;amp; {{ 7 }} for $4.&lt;/p&gt;
&lt;p&gt;&lt;em&gt;Copper is one colouring. &lt;strong&gt;Tom&lt;/strong&gt; &amp;amp; &lt;strong&gt;Ann&lt;/strong&gt; wrote &amp;lt;script&amp;gt;document.title = &#34;run&#34;&amp;lt;/script&amp;gt;, &amp;#91;&amp;#91;1]] and &#39;&amp;lt;/p&amp;gt;&amp;lt;img src=x&amp;gt;&#39; ]]&amp;gt; &amp;amp;amp; {{ 7 }} for $4.&lt;/em&gt; &lt;strong&gt;It turns&lt;/strong&gt; green. &lt;em&gt;Iron &lt;strong&gt;turns&lt;/strong&gt; it brown.&lt;/em&gt;&lt;/p&gt;
&lt;p&gt;A. Lee uses both.&lt;/p&gt;
&lt;p&gt;&lt;small&gt;The words in bold tie the sentences together.&lt;/small&gt;&lt;/p&gt;</text></generalfeedback>
    <defaultgrade>3</defaultgrade>
    <shuffleanswers>0</shuffleanswers>
    <selectoption><text>Iron turns it brown.</text><group>1</group></selectoption>
    <selectoption><text>Copper is one colouring. Tom &amp;amp; Ann wrote &amp;lt;script&amp;gt;document.title = &#34;run&#34;&amp;lt;/script&amp;gt;, &amp;#91;&amp;#91;1]] and &#39;&amp;lt;/p&amp;gt;&amp;lt;img src=x&amp;gt;&#39; ]]&amp;gt; &amp;amp;amp; {{ 7 }} for $4.</text><group>1</group></selectoption>
    <selectoption><text>Wheels spin.</text><group>1</group></selectoption>
    <selectoption><text>This glass melts.</text><group>1</group></selectoption>
  </question>
</quiz>
