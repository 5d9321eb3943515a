# version: 1.0.0

# It runs in the folder above this one, and can import from there. `python3` is the one on PATH, so
# activate your virtual environment first.
command: [python3, "{{ subject_dir }}/adapter.py"]
cwd: "{{ subject_dir }}/.."
