import pytest
from support.runs import redqueen, without_place


def test_a_file_saved_on_windows_gives_the_same_result(own_data):
    clean = redqueen("evolve", "--json").json
    for path in own_data.rglob("*.yaml"):
        path.write_text(path.read_text("utf-8").replace(": ", ":\u00a0"), "utf-8-sig", newline="\r\n")
    assert without_place(redqueen("evolve", "--json").json) == without_place(clean)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("required: true, item: name", "requierd: true, item: name", "form.0.fields.0.requierd"),
        ("item: blood_type", "item: shoe_size", "no item shoe_size"),
        ("name: CareNook", "name: CareNook\nname: Other", "'name' is given twice"),
        ("table: appointments", 'table: x"; DROP', "record.table"),
        ("id: clinic", "id: [clinic", "line "),
    ],
)
def test_a_mistake_names_the_file_the_field_and_the_cause(own_data, old, new, cause):
    path = own_data / "environment" / "clinic.yaml"
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    ran = redqueen("evolve")
    assert (ran.code, "clinic.yaml" in ran.err, cause in ran.err) == (2, True, True)
