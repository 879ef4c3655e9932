id: notes
name: Jotter
level: high
colour: "#a16207"
theme: {header: tinted, headings: serif}

record: {noun: note, action: write a new note, table: notes, status: saved, title_column: title, text_column: body}

pages:
  home:
    title: All notes
    sections:
      - elements: [{kind: records, to: note, title: $title, details: Tap to read}]
      - elements: [{kind: button, id: new, label: New note, icon: add, to: editor}]
  note:
    title: $title
    sections:
      - elements: [{kind: text, id: line, text: $body}]
      - elements: [{kind: copy, label: Copy the whole note, text: $body}]
  editor:
    title: New note
    sections:
      - elements:
          - column: title
            label: Title
            required: true
            examples: [Weekend jobs, Reminder, To sort out]
            phrase: Call it "$value".
          - column: body
            label: Text of the note
            required: true
            multiline: true
            examples: [water the tomatoes, return the library books, descale the kettle]
            phrase: It should say to $value.
          - {column: pinned, label: Pin to the top, control: switch}
      - elements: [{kind: button, label: Save note, submits: true, to: done}]
  done:
    title: Saved
    sections:
      - elements: [{kind: text, id: status, role: status, text: Your note is saved.}, {kind: summary, fields: choices}]
      - elements: [{kind: button, id: home, label: All notes, style: secondary, to: home}]
